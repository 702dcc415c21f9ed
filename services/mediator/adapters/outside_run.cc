#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iterator>
#include <optional>
#include <system_error>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "common/status.h"
#include "common/utf8.h"
#include "platform/files/files.h"
#include "services/mediator/adapters/child_process.h"
#include "services/mediator/adapters/planners.h"
#include "services/mediator/adapters/rewriting.h"
#include "services/mediator/pddl/reader.h"
#include "services/mediator/pddl/syntax.h"
#include "services/mediator/planner/task.h"

namespace diorama::adapters {
namespace {

namespace fs = std::filesystem;
using Kind = OutsidePlanner::Kind;
using planner::Outcome;
using Words = std::vector<std::string>;

constexpr std::streamoff kTailBytes = 16'000;
// A plan that comes at the deadline must still be checked.
constexpr std::chrono::seconds kValidationTime(5);

bool Mentions(const Words& command, const char* field) {
  return std::ranges::any_of(command, [&](auto& word) { return absl::StrContains(word, field); });
}

// A command that names the files is run as it is written.
absl::StatusOr<Words> CommandFor(const OutsidePlanner& outside, const Rewritten& rewritten,
                                 bool optimal) {
  Words words = outside.command;
  const bool complete = Mentions(words, "{domain}");
  if (optimal && (complete || outside.kind != Kind::kFastDownward || !rewritten.keeps_costs)) {
    return absl::InvalidArgumentError("the planner " + Quoted(outside.name) +
                                      " cannot promise a cheapest plan; use the built-in one");
  }
  if (complete) return words;
  Words more = {"--alias", "lama-first", "--plan-file", "{plan}", "{domain}", "{problem}"};
  if (outside.kind == Kind::kGlaive) {
    more = {"-d", "{domain}", "-p", "{problem}", "-o", "{plan}"};
  } else if (optimal) {
    // Its stronger heuristics refuse axioms or conditional effects.
    more = {"--plan-file", "{plan}", "{domain}", "{problem}", "--search", "astar(blind())"};
  }
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

// The lines of a planner's chatter that are steps: "(move a b)" or "3: (move a b)".
std::string StepLines(const std::string& output) {
  std::string steps;
  for (const absl::string_view line : absl::StrSplit(output, '\n')) {
    const size_t start = line.find_first_not_of(" \t0123456789.:");
    if (start != line.npos && line[start] == '(') absl::StrAppend(&steps, line, "\n");
  }
  return steps;
}

// Empty if it left none. An anytime planner writes plan.1, plan.2 and so on, the best last.
std::optional<std::string> PlanText(const fs::path& folder, bool in_file) {
  const auto read = [&](const std::string& name) -> std::optional<std::string> {
    std::error_code missing;
    if (!fs::is_regular_file(folder / name, missing)) return std::nullopt;
    absl::StatusOr<std::string> text = ReadFile(folder / name, pddl::kMaxSourceBytes);
    return text.ok() ? std::optional(*std::move(text)) : std::nullopt;
  };
  if (!in_file) return read("sas_plan").value_or(StepLines(read("stdout").value_or("")));
  std::optional<std::string> text = read("plan");
  for (int number = 1; auto better = read(absl::StrCat("plan.", number)); ++number) text = better;
  return text;
}

std::string Tail(const fs::path& path) {
  std::ifstream file(path, std::ios::ate);
  file.seekg(std::max<std::streamoff>(0, file.tellg() - kTailBytes));
  return {std::istreambuf_iterator(file), {}};
}

// A JVM's notice of its options, and the frames of a stack, say nothing of what went wrong.
std::string LastWords(const std::string& output) {
  std::string last;
  for (const absl::string_view line : absl::StrSplit(output, '\n', absl::SkipWhitespace())) {
    if (absl::StartsWith(line, "Picked up ") || absl::StartsWith(line, "\tat ")) continue;
    last = ": " + Quoted(std::string(line));
  }
  return last;
}

// From https://www.fast-downward.org/latest/documentation/exit-codes/. With the complete searches
// that this adapter asks for, 12 too means that every state was tried.
std::optional<Outcome> FastDownwardResult(int exit_status, bool own_search) {
  if (exit_status == 10 || exit_status == 11) return Outcome::kNoPlan;
  if (exit_status == 12) return own_search ? Outcome::kGaveUp : Outcome::kNoPlan;
  if (exit_status == 20 || exit_status == 22 || exit_status == 24) return Outcome::kOutOfMemory;
  if (exit_status == 21 || exit_status == 23) return Outcome::kOutOfTime;
  return std::nullopt;
}

absl::StatusOr<Solution> WithoutPlan(const OutsidePlanner& outside, const ChildExit& ending,
                                     const fs::path& folder) {
  const std::string name = "the planner " + Quoted(outside.name);
  std::optional<Outcome> result;
  const std::string output = Tail(folder / "stdout") + "\n" + Tail(folder / "stderr");
  if (outside.kind == Kind::kFastDownward) {
    result = FastDownwardResult(ending.exit_status, Mentions(outside.command, "{domain}"));
  }
  if (ending.exit_status == 0) result = Outcome::kGaveUp;
  if (absl::StrContains(output, "java.lang.OutOfMemoryError")) result = Outcome::kOutOfMemory;
  if (ending.stopped) result = ending.stopped;
  if (!result) {
    const std::string how = ending.signal != 0
                                ? absl::StrCat(" was ended by signal ", ending.signal)
                                : absl::StrCat(" failed with status ", ending.exit_status);
    return absl::InternalError(name + how + LastWords(output));
  }
  const std::string what = result == Outcome::kGaveUp ? "found no plan" : ToText(*result);
  return Solution{
      .outcome = *result,
      .reason = result == Outcome::kNoPlan ? what : name + " " + what + "; one may still exist"};
}

absl::StatusOr<fs::path> MakeFolder() {
  std::error_code unusable;
  const fs::path parent = fs::temp_directory_path(unusable);
  std::string pattern = fs::absolute(unusable ? "/tmp" : parent) / "diorama-planner-XXXXXX";
  if (mkdtemp(pattern.data()) != nullptr) return fs::path(pattern);
  return absl::InternalError("cannot make the folder " + pattern + ": " + std::strerror(errno));
}

}  // namespace

absl::StatusOr<Solution> SolveOutside(const pddl::LiftedTask& task, const SolveOptions& options,
                                      const OutsidePlanner& outside) {
  ASSIGN_OR_RETURN(const Rewritten rewritten,
                   outside.kind == Kind::kGlaive ? ForGlaive(task) : ForCompetitionPlanners(task));
  ASSIGN_OR_RETURN(Words command, CommandFor(outside, rewritten, options.optimal));
  ASSIGN_OR_RETURN(const fs::path folder, MakeFolder());
  const absl::Cleanup remove_folder = [&] {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
  };
  RETURN_IF_ERROR(WriteFileAtomically(folder / "domain.pddl", DomainText(rewritten.task.domain)));
  RETURN_IF_ERROR(WriteFileAtomically(folder / "problem.pddl", ProblemText(rewritten.task)));
  const bool plan_in_file = Mentions(command, "{plan}");
  for (std::string& word : command) {
    word = absl::StrReplaceAll(word, {{"{domain}", (folder / "domain.pddl").string()},
                                      {"{problem}", (folder / "problem.pddl").string()},
                                      {"{plan}", (folder / "plan").string()},
                                      {"{seconds}", absl::StrCat(SecondsLeft(options.limits))}});
  }
  ASSIGN_OR_RETURN(const ChildExit ending, RunChild(command, folder, options.limits));

  const std::optional<std::string> text = PlanText(folder, plan_in_file);
  if (!text) return WithoutPlan(outside, ending, folder);
  const absl::StatusOr<std::vector<pddl::Step>> steps = pddl::ReadPlan({"its plan", *text});
  std::string fault(steps.status().message());
  if (steps.ok()) {
    std::vector<pddl::Step> plan = Restore(rewritten, *steps);
    planner::Limits limits = options.limits;
    limits.deadline = std::max(limits.deadline, planner::Clock::now() + kValidationTime);
    const absl::StatusOr<planner::Verdict> verdict = planner::Validate(task, plan, limits);
    if (!verdict.ok()) return PastLimit(verdict.status());
    if (verdict->valid) return Solution{Outcome::kFound, std::move(plan), verdict->cost};
    fault = verdict->reason;
  }
  // What a planner left as it failed or was stopped is no answer.
  if (ending.exit_status != 0 || (steps.ok() && steps->empty())) {
    return WithoutPlan(outside, ending, folder);
  }
  return absl::InternalError("the planner " + Quoted(outside.name) +
                             " returned a plan that is not valid: " + fault);
}

}  // namespace diorama::adapters
