#include <atomic>
#include <csignal>
#include <cstdlib>
#include <iostream>

#include "cli/commands/commands.h"
#include "cli/planning_flags.h"
#include "cli/progress_line.h"
#include "common/status_macros.h"
#include "services/mediator/adapters/planners.h"

namespace diorama::cli {
namespace {

std::atomic<int> stopped_by = 0;

// Another planner runs in a process group and a folder of its own, which Ctrl-C must not leave
// behind.
void StopGentlyOnSignals(planner::Limits& limits) {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    const auto before = std::signal(number, [](int caught) { stopped_by = caught; });
    if (before == SIG_IGN) std::signal(number, SIG_IGN);
  }
  limits.cancelled = [] { return stopped_by != 0; };
}

absl::StatusOr<std::vector<adapters::OutsidePlanner>> ListedPlanners(const Arguments& arguments) {
  const char* variable = std::getenv("DIORAMA_PLANNERS_FILE");
  const std::string file = arguments.Text("--planners-file", variable == nullptr ? "" : variable);
  if (file.empty() || !arguments.Has("--planner")) return std::vector<adapters::OutsidePlanner>();
  return adapters::ReadPlanners(file);
}

absl::Status RunPlan(const Arguments& arguments) {
  adapters::SolveOptions options = {arguments.Text("--planner"), arguments.Has("--optimal")};
  ASSIGN_OR_RETURN(options.limits, ReadPlanningLimits(arguments));
  ASSIGN_OR_RETURN(const auto planners, ListedPlanners(arguments));
  ASSIGN_OR_RETURN(pddl::LiftedTask task, ReadPlanningTask(arguments));
  if (!planners.empty()) StopGentlyOnSignals(options.limits);

  ProgressLine progress;
  progress.Show("plan…");
  const absl::StatusOr<adapters::Solution> solution =
      adapters::Solve(std::make_shared<pddl::LiftedTask>(std::move(task)), options, planners);
  progress.Wipe();
  if (stopped_by != 0) {
    std::signal(stopped_by, SIG_DFL);
    std::raise(stopped_by);
  }
  RETURN_IF_ERROR(solution.status());
  using Result = adapters::Solution::Result;
  if (solution->result == Result::kNoPlan) return absl::NotFoundError(solution->reason);
  if (solution->result != Result::kFound) {
    const char* flag = solution->result == Result::kOutOfTime     ? " (see --time-limit)"
                       : solution->result == Result::kOutOfMemory ? " (see --memory-limit)"
                                                                  : "";
    return absl::AbortedError(solution->reason + flag);
  }
  for (const pddl::Step& step : solution->plan) std::cout << ToText(step) << '\n';
  std::cerr << PlanSize(solution->plan.size(), solution->cost) + "\n";
  return absl::OkStatus();
}

}  // namespace

Command PlanCommand() {
  return {.name = "plan",
          .summary = "Find a plan for a PDDL task, and print a step a line",
          .parameters = PlanningParameters(
              {{"--optimal", "", "Find a cheapest plan; without action costs, a shortest one"},
               {"--planner", "NAME", "built-in (the default), or one of --planners-file"},
               {"--planners-file", "FILE",
                "A table of other planners: name, kind, command (or DIORAMA_PLANNERS_FILE)"}}),
          .run = RunPlan};
}

}  // namespace diorama::cli
