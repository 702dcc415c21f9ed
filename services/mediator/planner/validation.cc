#include "services/mediator/planner/validation.h"

#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "services/mediator/planner/budget.h"
#include "services/mediator/planner/lifted/simulation.h"

namespace diorama::planner {

absl::StatusOr<Verdict> Validate(const pddl::LiftedTask& task, const std::vector<pddl::Step>& plan,
                                 const Limits& limits) {
  Budget budget(limits);
  Simulation simulation(task, budget);
  RETURN_IF_ERROR(budget.ToStatus("while sorting objects into types"));
  simulation.Start();
  Verdict verdict;
  for (int number = 1; number <= std::ssize(plan); ++number) {
    const std::string reason = simulation.WhyNot(plan[number - 1]);
    if (!budget.Spend(10)) return budget.ToStatus(absl::StrCat("while checking step ", number));
    if (!reason.empty()) {
      verdict.failed_step = number;
      verdict.reason = absl::StrCat("step ", number, ", ", ToText(plan[number - 1]), ": ", reason);
      return verdict;
    }
    verdict.cost += simulation.TakeAllowedStep();
  }
  const std::string reason = simulation.WhyNotGoal();
  RETURN_IF_ERROR(budget.ToStatus("while checking the goal"));
  verdict.valid = reason.empty();
  if (!verdict.valid) {
    verdict.reason = absl::StrCat("the goal is not reached after ", plan.size(),
                                  plan.size() == 1 ? " step: " : " steps: ", reason);
  }
  return verdict;
}

std::string WhyNot(const Task& task, const State& state, const pddl::Step& step) {
  // About a second. A step that grounding left out may have a condition too large to go through.
  const Limits limits = {.work = 100'000'000};
  Budget budget(limits);
  Simulation simulation(*task.lifted, budget);
  for (const FactId fact : state.Facts()) simulation.Assume(task.facts[fact]);
  const std::string reason = simulation.WhyNot(step);
  return budget.ok() ? reason : "its precondition is too large to check";
}

}  // namespace diorama::planner
