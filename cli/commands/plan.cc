// `plan` and `validate`.
#include <atomic>
#include <csignal>

#include "absl/strings/numbers.h"
#include "cli/commands/commands.h"
#include "cli/messages.h"
#include "cli/story/story_flags.h"
#include "common/status.h"
#include "common/utf8.h"
#include "common/words.h"
#include "platform/config/folders.h"
#include "services/mediator/adapters/planners.h"
#include "services/mediator/pddl/reader.h"
#include "services/mediator/planner/motives/story_validation.h"
#include "services/mediator/sentences/compiler.h"

namespace diorama::cli {
namespace {

constexpr double kDefaultSeconds = 60;
constexpr double kMaxSeconds = 1'000'000;
constexpr int64_t kDefaultMegabytes = 2048;
constexpr int64_t kMaxMegabytes = 32'768;

Parameters PlanningParameters(const Parameters& own) {
  const Parameters limits = {
      {"--strict", "", "Make an error of a warning, such as an undeclared name"},
      {"--time-limit", "SECONDS", "When to give up (default 60)"},
      {"--memory-limit", "MB", "How much memory to use at most (default 2048)"}};
  return TaskParameters() + own + limits;
}

absl::StatusOr<pddl::LiftedTask> ReadPlanningTask(const Arguments& arguments) {
  ASSIGN_OR_RETURN(pddl::Source domain, ReadTextFile(arguments.Text("DOMAIN")));
  pddl::Source problem = {domain.name};
  if (IsWritten(arguments)) {
    ASSIGN_OR_RETURN(const v1::CompiledStory story,
                     CompileStoryFile(domain, /*foresee=*/false, arguments.Has("--strict")));
    domain.text = story.domain();
    problem.text = story.problem();
  } else {
    ASSIGN_OR_RETURN(problem, ReadTextFile(arguments.Text("PROBLEM")));
  }
  ASSIGN_OR_RETURN(pddl::Reading reading,
                   pddl::ReadTask(domain, problem, {.strict = arguments.Has("--strict")}));
  for (const std::string& warning : reading.warnings) std::cerr << "warning: " + warning + "\n";
  return std::move(reading.task);
}

// The time runs from this call.
absl::StatusOr<planner::Limits> ReadPlanningLimits(const Arguments& arguments) {
  double seconds = kDefaultSeconds;
  const std::string text = arguments.Text("--time-limit");
  if (arguments.Has("--time-limit") &&
      !(absl::SimpleAtod(text, &seconds) && seconds > 0 && seconds <= kMaxSeconds)) {
    return Invalid("--time-limit " + Quoted(text) +
                   " must be a number of seconds, above 0 and up to 1000000");
  }
  ASSIGN_OR_RETURN(const int64_t megabytes,
                   arguments.Integer("--memory-limit", 1, kMaxMegabytes, kDefaultMegabytes));
  const auto time =
      std::chrono::duration_cast<planner::Clock::duration>(std::chrono::duration<double>(seconds));
  return planner::Limits{.deadline = planner::Clock::now() + time,
                         .memory_bytes = static_cast<size_t>(megabytes) << 20};
}

std::string PlanSize(size_t steps, double cost) {
  return absl::StrFormat("%s, cost %.12g", Counted(steps, "step"), cost);
}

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
  return adapters::ReadPlanners(arguments.Has("--planner") ? arguments.Text("--planners-file")
                                                           : "");
}

void PrintPlan(const pddl::Problem& problem, const adapters::Solution& solution) {
  const std::vector<int> choices = pddl::ChoicesOf(problem, solution.possibility);
  for (size_t i = 0; i < choices.size(); ++i) {
    std::cout << "; assuming " << ToText(problem.open[i][choices[i]]) << '\n';
  }
  for (size_t step = 0; step < solution.plan.size(); ++step) {
    std::cout << ToText(solution.plan[step]) << '\n';
    if (!solution.reasons.empty()) std::cout << "; " << solution.reasons[step].text << '\n';
  }
}

// For a .story, in its author's words.
absl::Status WhyNoPlan(const Arguments& arguments, const std::string& reason) {
  if (!IsWritten(arguments)) return absl::NotFoundError(reason);
  ASSIGN_OR_RETURN(const pddl::Source file, ReadTextFile(arguments.Text("DOMAIN")));
  RETURN_IF_ERROR(
      sentences::CompileOrFail(
          file.text, {DecodeText(file.name), FoldersFromEnvironment().data, /*foresee=*/true})
          .status());
  return absl::NotFoundError(reason);
}

absl::Status RunPlan(const Arguments& arguments) {
  RETURN_IF_ERROR(CheckTaskArguments(arguments));
  adapters::SolveOptions options = {arguments.Text("--planner"), arguments.Has("--optimal")};
  ASSIGN_OR_RETURN(options.limits, ReadPlanningLimits(arguments));
  ASSIGN_OR_RETURN(const auto planners, ListedPlanners(arguments));
  ASSIGN_OR_RETURN(pddl::LiftedTask task, ReadPlanningTask(arguments));
  if (!planners.empty()) StopGentlyOnSignals(options.limits);

  ProgressLine progress;
  progress.Show("plan…");
  const auto lifted = std::make_shared<const pddl::LiftedTask>(std::move(task));
  const absl::StatusOr<adapters::Solution> solution = adapters::Solve(lifted, options, planners);
  progress.Wipe();
  if (stopped_by != 0) {
    std::signal(stopped_by, SIG_DFL);
    std::raise(stopped_by);
  }
  RETURN_IF_ERROR(solution.status());
  using planner::Outcome;
  if (solution->outcome == Outcome::kNoPlan) return WhyNoPlan(arguments, solution->reason);
  if (solution->outcome != Outcome::kFound) {
    const char* flag = solution->outcome == Outcome::kOutOfTime     ? " (see --time-limit)"
                       : solution->outcome == Outcome::kOutOfMemory ? " (see --memory-limit)"
                                                                    : "";
    return absl::AbortedError(solution->reason + flag);
  }
  PrintPlan(lifted->problem, *solution);
  std::cerr << PlanSize(solution->plan.size(), solution->cost) + "\n";
  return absl::OkStatus();
}

absl::Status RunValidate(const Arguments& arguments) {
  // After a .story file, the plan is the second word.
  const char* plan_argument = IsWritten(arguments) ? "PROBLEM" : "PLAN";
  if (!arguments.Has(plan_argument)) return Invalid("PLAN is required; see --help");
  if (IsWritten(arguments) && arguments.Has("PLAN")) return CheckTaskArguments(arguments);
  ASSIGN_OR_RETURN(const planner::Limits limits, ReadPlanningLimits(arguments));
  ASSIGN_OR_RETURN(const pddl::LiftedTask task, ReadPlanningTask(arguments));
  ASSIGN_OR_RETURN(const pddl::Source file, ReadTextFile(arguments.Text(plan_argument)));
  ASSIGN_OR_RETURN(const std::vector<pddl::Step> plan, pddl::ReadPlan(file));
  ASSIGN_OR_RETURN(const planner::Verdict verdict,
                   planner::ValidateStory(std::make_shared<pddl::LiftedTask>(task), plan, limits));
  if (verdict.valid) {
    std::cout << "valid: " << PlanSize(plan.size(), verdict.cost) << '\n';
    return absl::OkStatus();
  }
  std::cout << "invalid: " << verdict.reason << '\n';
  return absl::NotFoundError(file.name + " does not solve the problem");
}

}  // namespace

Command PlanCommand() {
  return {.name = "plan",
          .summary = "Find a plan for a story or a PDDL task, and print a step a line",
          .parameters = PlanningParameters(
              {{"--optimal", "", "Find a cheapest plan; without action costs, a shortest one"},
               {"--planner", "NAME", "built-in (the default), or one of --planners-file"},
               {"--planners-file", "FILE",
                "A table of other planners: name, kind, command (or DIORAMA_PLANNERS_FILE)"}}),
          .run = RunPlan};
}

Command ValidateCommand() {
  return {
      .name = "validate",
      .summary =
          "Check a plan for a story or a PDDL task, and say which step lacks a condition or a "
          "motive",
      .parameters = PlanningParameters({{.name = "PLAN", .help = "One (action argument…) a line"}}),
      .run = RunValidate};
}

}  // namespace diorama::cli
