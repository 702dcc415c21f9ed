#include "services/mediator/adapters/planners.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/words.h"
#include "services/mediator/adapters/outside_run.h"
#include "services/mediator/planner/grounding.h"
#include "services/mediator/planner/planner.h"

namespace diorama::adapters {
namespace {

using Result = Solution::Result;

Solution SolveBuiltIn(const std::shared_ptr<const pddl::LiftedTask>& lifted,
                      const SolveOptions& options) {
  const absl::StatusOr<planner::Task> task = planner::Ground(lifted, options.limits);
  if (!task.ok()) return PastLimit(task.status());
  const planner::SearchResult found =
      planner::Planner(*task).Search(task->initial, {options.optimal, options.limits});
  const std::string after =
      absl::StrCat(" after ", found.evaluated_states, " states; a plan may still exist");
  switch (found.outcome) {
    case planner::Outcome::kNoPlan:
      return {.result = Result::kNoPlan, .reason = "no plan exists"};
    case planner::Outcome::kOutOfWork:
      return {.result = Result::kGaveUp, .reason = "ran out of its budget of work" + after};
    case planner::Outcome::kOutOfTime:
      return {.result = Result::kOutOfTime, .reason = "ran out of time" + after};
    case planner::Outcome::kOutOfMemory:
      return {.result = Result::kOutOfMemory, .reason = "ran out of memory" + after};
    case planner::Outcome::kFound:
      break;
  }
  Solution solution = {.result = Result::kFound, .cost = found.cost};
  for (const planner::ActionId action : found.plan) solution.plan.push_back(ToStep(*task, action));
  return solution;
}

}  // namespace

Solution PastLimit(const absl::Status& status) {
  Solution solution = {.reason = std::string(status.message())};
  if (absl::IsDeadlineExceeded(status)) solution.result = Result::kOutOfTime;
  if (absl::StartsWith(status.message(), "ran out of memory")) {
    solution.result = Result::kOutOfMemory;
  }
  return solution;
}

absl::StatusOr<Solution> Solve(const std::shared_ptr<const pddl::LiftedTask>& task,
                               const SolveOptions& options,
                               const std::vector<OutsidePlanner>& planners) {
  const std::string name = absl::AsciiStrToLower(options.planner);
  if (name.empty() || name == kBuiltInPlanner) return SolveBuiltIn(task, options);
  const auto outside = std::ranges::find(planners, name, &OutsidePlanner::name);
  if (outside != planners.end()) return SolveOutside(*task, options, *outside);
  std::vector<std::string> names = {kBuiltInPlanner};
  for (const OutsidePlanner& one : planners) names.push_back(one.name);
  return absl::InvalidArgumentError(
      "there is no planner " + Quoted(options.planner) + SuggestOrList(name, names) +
      (planners.empty() ? " (the operator lists others with --planners-file)" : ""));
}

}  // namespace diorama::adapters
