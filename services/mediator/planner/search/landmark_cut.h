#pragma once

#include <cstdint>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

#include "services/mediator/planner/search/state_space.h"

namespace diorama::planner {

// The landmark-cut heuristic (Helmert and Domshlak, 2009), which never overestimates.
class LandmarkCut {
 public:
  static constexpr int64_t kInfinite = INT64_MAX;

  // `costs` are by operator.
  LandmarkCut(const StateSpace& space, const std::vector<int64_t>& costs);

  int64_t Evaluate(BitsView state);

 private:
  enum class Zone : uint8_t { kNone, kBeforeCut, kGoal };

  struct Operator {
    int64_t cost = 0;
    int missing = 0;
    // Its costliest precondition; -1 if it has none.
    int supporter = -1;
  };

  void Offer(int op);
  void Explore(bool first);
  int CostliestOf(absl::Span<const int> propositions) const;
  void MarkGoalZone(int goal);
  void FindCut(BitsView state);

  const StateSpace& space_;
  const Relaxation& task_;
  std::vector<Operator> fresh_;
  std::vector<Operator> operators_;
  // By proposition.
  std::vector<int64_t> costs_;
  std::vector<Zone> zones_;
  using Entry = std::pair<int64_t, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
  std::vector<int> open_;
  std::vector<int> cut_;
};

}  // namespace diorama::planner
