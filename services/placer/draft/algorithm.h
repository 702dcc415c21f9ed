#pragma once

#include <memory>
#include <optional>
#include <span>
#include <stop_token>

#include "common/random.h"
#include "services/placer/draft/draft.h"

namespace diorama::placer {

// A way to lay out one problem. It does not change once made, so threads share it.
class Algorithm {
 public:
  // One thread's scratch space for restarts.
  class Worker {
   public:
    virtual ~Worker() = default;

    // Lays out the pieces in `room` and returns the cost of how that looks. The result depends on
    // `random` alone. It may give up, and return nothing, once it cannot score under `to_beat`
    // or the call is stopped.
    virtual std::optional<float> Restart(const RoomChoice& room, Random& random,
                                         const Score& to_beat) = 0;

    // The layout of the last restart.
    virtual const Draft& draft() const = 0;
  };

  virtual ~Algorithm() = default;
  virtual std::unique_ptr<Worker> NewWorker() const = 0;

  // Those of the problem's rooms that are worth trying. Restarts take them in turn.
  virtual std::span<const RoomChoice* const> rooms() const = 0;

  // Its own search, for when nobody says how many restarts to run. None if it has no better one
  // than kDefaultRestarts of them. The result does not depend on `threads`.
  virtual std::optional<Solution> SearchInStages(int /*threads*/) const { return std::nullopt; }

  // The asked links that it already knows it cannot keep along with the rest.
  virtual std::span<const int> unmet() const { return {}; }
};

// The default: it arranges groups in their own frame, lays them out singly, in lines and in grids,
// then dresses the room. Every step keeps it free of collisions and walkable. `problem` must
// outlive the result, which is of no use once `stop` is requested.
std::unique_ptr<Algorithm> NewDesignAlgorithm(const Problem& problem, int threads,
                                              const std::stop_token& stop);

// Hodhod, Huet and Riedl (2014): each thing in turn goes to a random point that breaks none of its
// relations. Added here are orientation, no collisions, and doors and windows that stay clear.
// `problem` must outlive the result.
std::unique_ptr<Algorithm> NewPaperAlgorithm(const Problem& problem, const std::stop_token& stop);

}  // namespace diorama::placer
