#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "services/mediator/planner/search/ff_heuristic.h"
#include "services/mediator/planner/search/landmarks.h"
#include "services/mediator/planner/search/novelty.h"
#include "services/mediator/planner/search/open_list.h"
#include "services/mediator/planner/search/state_space.h"
#include "services/mediator/planner/search/state_store.h"

namespace diorama::planner {

// Lazy greedy best-first search. It takes turns among open lists ordered by FF and by landmarks,
// each also for preferred operators alone, as LAMA does, and one ordered by novelty.
class GreedySearch {
 public:
  // The operators of a plan. Empty if there is none, or if the budget ran out.
  std::optional<std::vector<int>> Run(StateSpace& space, const Bits& start);

  int64_t evaluated_states() const { return store_.size(); }
  size_t Bytes() const;

 private:
  enum Order { kFfPreferred, kLandmarksPreferred, kFf, kLandmarks, kNovelty, kOrders };

  void Reset(StateSpace& space, const Bits& start);
  // `state_` is the store's last state.
  void Expand(int parent);
  // Null if all are empty.
  OpenList* NextList();

  StateSpace* space_ = nullptr;
  FfHeuristic ff_;
  Landmarks landmarks_;
  Novelty novelty_;
  StateStore store_;
  std::array<OpenList, kOrders> lists_;
  // How often each list was used, less its rewards.
  std::array<int64_t, kOrders> turns_ = {};
  // The applicable operators of each expanded state, the preferred ones first.
  std::vector<int> moves_;
  // By state.
  Bits accepted_landmarks_;
  std::vector<int> groups_;
  int best_ff_ = 0;
  int best_landmarks_ = 0;
  Bits state_;
  Bits parent_state_;
  Bits accepted_;
  std::vector<int> applicable_;
};

}  // namespace diorama::planner
