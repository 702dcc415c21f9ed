#include "cli/planning_flags.h"

#include <iostream>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "common/status_macros.h"
#include "common/utf8.h"
#include "platform/files/files.h"

namespace diorama::cli {
namespace {

constexpr double kDefaultSeconds = 60;
constexpr double kMaxSeconds = 1'000'000;
constexpr int64_t kDefaultMegabytes = 2048;
constexpr int64_t kMaxMegabytes = 32'768;

}  // namespace

std::vector<Parameter> PlanningParameters(const std::vector<Parameter>& own) {
  std::vector<Parameter> parameters = {
      {.name = "DOMAIN", .help = "A PDDL domain", .required = true},
      {.name = "PROBLEM", .help = "A PDDL problem", .required = true}};
  parameters.insert(parameters.end(), own.begin(), own.end());
  parameters.push_back({"--strict", "", "Make an error of a warning, such as an undeclared name"});
  parameters.push_back({"--time-limit", "SECONDS", "When to give up (default 60)"});
  parameters.push_back({"--memory-limit", "MB", "How much memory to use at most (default 2048)"});
  return parameters;
}

absl::StatusOr<pddl::Source> ReadPddlFile(const std::string& path) {
  const absl::StatusOr<std::string> text = ReadFile(path, pddl::kMaxSourceBytes);
  if (!text.ok()) return absl::InvalidArgumentError(text.status().message());
  ASSIGN_OR_RETURN(std::string decoded, DecodeFile(*text, path));
  return pddl::Source{path, std::move(decoded)};
}

absl::StatusOr<pddl::LiftedTask> ReadPlanningTask(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const pddl::Source domain, ReadPddlFile(arguments.Text("DOMAIN")));
  ASSIGN_OR_RETURN(const pddl::Source problem, ReadPddlFile(arguments.Text("PROBLEM")));
  ASSIGN_OR_RETURN(pddl::Reading reading,
                   pddl::ReadTask(domain, problem, {.strict = arguments.Has("--strict")}));
  for (const std::string& warning : reading.warnings) std::cerr << "warning: " + warning + "\n";
  return std::move(reading.task);
}

absl::StatusOr<planner::Limits> ReadPlanningLimits(const Arguments& arguments) {
  double seconds = kDefaultSeconds;
  const std::string text = arguments.Text("--time-limit");
  if (arguments.Has("--time-limit") &&
      !(absl::SimpleAtod(text, &seconds) && seconds > 0 && seconds <= kMaxSeconds)) {
    return absl::InvalidArgumentError("--time-limit " + Quoted(text) +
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
  return absl::StrFormat("%d step%s, cost %.12g", steps, steps == 1 ? "" : "s", cost);
}

}  // namespace diorama::cli
