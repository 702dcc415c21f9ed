#include "services/mediator/planner/search/lookahead.h"

#include <algorithm>

namespace diorama::planner {

std::vector<int> LookAhead(StateSpace& space, std::vector<RelaxedStep> relaxed_plan, Bits& state) {
  std::sort(relaxed_plan.begin(), relaxed_plan.end());
  std::vector<int> taken;
  Bits next;
  const auto take = [&](const RelaxedStep& step) {
    if (!space.budget().Spend(2) || !space.IsApplicable(step.op, state)) return false;
    space.Apply(step.op, state, next);
    space.Derive(next);
    state.swap(next);
    taken.push_back(step.op);
    return true;
  };
  for (size_t before = 0; before != relaxed_plan.size();) {
    before = relaxed_plan.size();
    size_t left = 0;
    for (const RelaxedStep step : relaxed_plan) {
      if (!take(step)) relaxed_plan[left++] = step;
    }
    relaxed_plan.resize(left);
  }
  return taken;
}

}  // namespace diorama::planner
