#include "services/mediator/planner/search/shortening.h"

namespace diorama::planner {

void Shorten(StateSpace& space, const Bits& start, int64_t work, std::vector<int>& plan) {
  Budget& budget = space.budget();
  const int64_t limit = budget.work() + work;
  Bits before = start;
  Bits state;
  Bits next;
  std::vector<int> kept;
  const auto take = [&](int op, Bits& in) {
    space.Apply(op, in, next);
    space.Derive(next);
    in.swap(next);
  };
  for (size_t dropped = 0; dropped < plan.size() && budget.work() < limit;) {
    state = before;
    kept.clear();
    for (size_t step = dropped + 1; step < plan.size() && budget.Spend(1); ++step) {
      if (space.IsGoal(state)) break;
      if (!space.IsApplicable(plan[step], state)) continue;
      take(plan[step], state);
      kept.push_back(plan[step]);
    }
    if (!budget.ok()) return;
    if (space.IsGoal(state)) {
      plan.resize(dropped);
      plan.insert(plan.end(), kept.begin(), kept.end());
    } else {
      take(plan[dropped++], before);
    }
  }
}

}  // namespace diorama::planner
