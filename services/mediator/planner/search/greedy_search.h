#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "common/random.h"
#include "services/mediator/planner/search/ff_heuristic.h"
#include "services/mediator/planner/search/landmarks.h"
#include "services/mediator/planner/search/novelty.h"
#include "services/mediator/planner/search/open_list.h"
#include "services/mediator/planner/search/state_space.h"
#include "services/mediator/planner/search/state_store.h"

namespace diorama::planner {

// Lazy greedy best-first search. It takes turns among open lists ordered by FF and by landmarks,
// each also for preferred operators alone, as LAMA does, and one ordered by novelty.
//
// How long such a search takes depends much on luck. So one that is not soon done gives way to a
// few short attempts, with lookahead or with ties broken another way, and then runs to its end.
class GreedySearch {
 public:
  // The operators of a plan. Empty if there is none, or if the budget ran out.
  std::optional<std::vector<int>> Run(StateSpace& space, const Bits& start);

  int64_t evaluated_states() const { return evaluated_states_; }
  size_t Bytes() const;

 private:
  enum Order { kFfPreferred, kLandmarksPreferred, kFf, kLandmarks, kNovelty, kOrders };

  void Reset(const Bits& start);
  // The goal state, unless the lists or the budget run out, or the attempt has had its share.
  std::optional<int> Attempt(const Bits& start, bool is_last);
  // `state_` is the store's last state. Returns its FF value.
  int Expand(int parent);
  // Follows relaxed plans from the state just expanded, whose value is `ff`, while they lead down.
  // True if they lead to the goal, which is then the store's last state.
  bool Leap(int ff);
  std::vector<int> PathTo(int state) const;
  // Null if all are empty.
  OpenList* NextList();

  StateSpace* space_ = nullptr;
  bool looks_ahead_ = false;
  std::optional<Random> ties_;
  int64_t evaluated_states_ = 0;
  FfHeuristic ff_;
  Landmarks landmarks_;
  Novelty novelty_;
  StateStore store_;
  std::array<OpenList, kOrders> lists_;
  // How often each list was used, less its rewards.
  std::array<int64_t, kOrders> turns_ = {};
  // The applicable operators of each expanded state, the preferred ones first.
  std::vector<int> moves_;
  // The operators of each leap. In the store, leap n stands as the operator ~n.
  Lists leaps_;
  // By state.
  Bits accepted_landmarks_;
  std::vector<int> groups_;
  int best_ff_ = 0;
  int best_landmarks_ = 0;
  int64_t work_at_progress_ = 0;
  Bits state_;
  Bits parent_state_;
  Bits accepted_;
  std::vector<int> applicable_;
};

}  // namespace diorama::planner
