#include <iostream>

#include "cli/commands/commands.h"
#include "cli/planning_flags.h"
#include "common/status_macros.h"
#include "services/mediator/planner/validation.h"

namespace diorama::cli {
namespace {

absl::Status RunValidate(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const planner::Limits limits, ReadPlanningLimits(arguments));
  ASSIGN_OR_RETURN(const pddl::LiftedTask task, ReadPlanningTask(arguments));
  ASSIGN_OR_RETURN(const pddl::Source file, ReadPddlFile(arguments.Text("PLAN")));
  ASSIGN_OR_RETURN(const std::vector<pddl::Step> plan, pddl::ReadPlan(file));
  ASSIGN_OR_RETURN(const planner::Verdict verdict, planner::Validate(task, plan, limits));
  if (verdict.valid) {
    std::cout << "valid: " << PlanSize(plan.size(), verdict.cost) << '\n';
    return absl::OkStatus();
  }
  std::cout << "invalid: " << verdict.reason << '\n';
  return absl::NotFoundError(file.name + " does not solve the problem");
}

}  // namespace

Command ValidateCommand() {
  return {.name = "validate",
          .summary = "Check a plan for a PDDL task, and say which step and condition fail",
          .parameters = PlanningParameters(
              {{.name = "PLAN", .help = "One (action argument…) a line", .required = true}}),
          .run = RunValidate};
}

}  // namespace diorama::cli
