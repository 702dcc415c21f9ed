#include "services/mediator/adapters/planners.h"

#include <algorithm>
#include <system_error>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/status.h"
#include "common/table.h"
#include "common/words.h"
#include "platform/files/files.h"
#include "services/mediator/planner/motives/motivated_planner.h"
#include "services/mediator/planner/motives/story_validation.h"
#include "services/mediator/planner/planner.h"
#include "services/mediator/planner/task.h"

namespace diorama::adapters {
namespace {

using planner::Outcome;

// The solution of the first possibility that is not shown to have no plan.
absl::StatusOr<Solution> SolveAnyPossibility(
    const pddl::Problem& problem, absl::FunctionRef<absl::StatusOr<Solution>(int)> solve) {
  for (int possibility = 0;; ++possibility) {
    ASSIGN_OR_RETURN(Solution solution, solve(possibility));
    solution.possibility = possibility;
    if (solution.outcome != Outcome::kNoPlan ||
        possibility + 1 == pddl::CountPossibilities(problem)) {
      return solution;
    }
  }
}

Solution ToSolution(const planner::Task& task, const planner::SearchResult& found) {
  Solution solution = {
      .outcome = found.outcome, .cost = found.cost, .reason = ToText(found.outcome)};
  if (found.outcome > Outcome::kNoPlan) {
    absl::StrAppend(&solution.reason, " after ", found.evaluated_states,
                    " states; a plan may still exist");
  }
  for (const planner::ActionId action : found.plan) solution.plan.push_back(ToStep(task, action));
  return solution;
}

absl::StatusOr<Solution> SolveBuiltIn(const std::shared_ptr<const pddl::LiftedTask>& lifted,
                                      const SolveOptions& options) {
  const absl::StatusOr<planner::Task> task = planner::Ground(lifted, options.limits);
  if (!task.ok()) return PastLimit(task.status());
  const planner::SearchOptions search = {options.optimal, options.limits};
  if (!planner::HasMotives(*task)) {
    const planner::Planner planner(*task);
    return SolveAnyPossibility(lifted->problem, [&](int possibility) {
      return ToSolution(*task, planner.Search(InitialState(*task, possibility), search));
    });
  }
  const planner::ObjectId player = planner::FindPlayer(*task);
  const planner::MotivatedPlanner planner(*task, player);
  const planner::ReasonWriter writer(*task, player);
  return SolveAnyPossibility(lifted->problem, [&](int possibility) {
    const planner::MotivatedResult found = planner.Search(InitialState(*task, possibility), search);
    Solution solution = ToSolution(*task, found);
    if (found.outcome == Outcome::kNoPlan) solution.reason += " in which every step has a motive";
    for (size_t step = 0; step < found.plan.size(); ++step) {
      solution.reasons.push_back(writer.Write(found.plan[step], found.check.motives[step]));
    }
    return solution;
  });
}

constexpr size_t kMaxFileBytes = size_t{1} << 20;
constexpr size_t kMaxPlanners = 100;

// At blanks, but not within quotes. Nothing else means anything: no shell ever sees it.
absl::StatusOr<std::vector<std::string>> SplitCommand(const std::string& command) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (const char letter : command) {
    if (quote == 0 && absl::ascii_isspace(letter)) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (quote == 0 && (letter == '\'' || letter == '"')) {
      quote = letter;
    } else if (letter == quote) {
      quote = 0;
    } else {
      words.back() += letter;
    }
  }
  if (quote != 0) return Invalid("a quote in the command is never closed");
  if (words.empty()) return Invalid("the command is empty; name a program");
  return words;
}

absl::StatusOr<OutsidePlanner> ReadRow(const TableRow& row, const std::filesystem::path& folder) {
  if (!row.problem.empty()) return Invalid(row.problem);
  OutsidePlanner planner = {.name = absl::AsciiStrToLower(row.cells[0])};
  if (planner.name.empty() || planner.name == kBuiltInPlanner) {
    return Invalid("give the planner a name of its own");
  }
  const std::vector<std::string> kinds = {"fast-downward", "glaive", "command"};
  const auto kind = std::ranges::find(kinds, NameKey(row.cells[1]), NameKey);
  if (kind == kinds.end()) {
    return Invalid("there is no kind " + Quoted(row.cells[1]) + SuggestOrList(row.cells[1], kinds));
  }
  planner.kind = static_cast<OutsidePlanner::Kind>(kind - kinds.begin());
  ASSIGN_OR_RETURN(planner.command, SplitCommand(row.cells[2]));
  const bool takes_domain = absl::StrContains(row.cells[2], "{domain}");
  if (takes_domain != absl::StrContains(row.cells[2], "{problem}") ||
      (planner.kind == OutsidePlanner::Kind::kCommand && !takes_domain)) {
    return Invalid("the command needs both {domain} and {problem}");
  }
  // It runs in a folder of its own, where a relative path would mean nothing. A bare word such as
  // "solve" is no path, even if a file has that name.
  for (std::string& word : planner.command) {
    if (word.find_first_of("/.") == std::string::npos) continue;
    std::error_code unreadable;
    if (std::filesystem::is_regular_file(folder / word, unreadable)) word = folder / word;
  }
  return planner;
}

}  // namespace

Solution PastLimit(const absl::Status& status) {
  Solution solution = {.reason = std::string(status.message())};
  if (absl::IsDeadlineExceeded(status)) solution.outcome = Outcome::kOutOfTime;
  if (absl::IsResourceExhausted(status)) solution.outcome = Outcome::kOutOfMemory;
  return solution;
}

absl::StatusOr<Solution> Solve(const std::shared_ptr<const pddl::LiftedTask>& task,
                               const SolveOptions& options,
                               const std::vector<OutsidePlanner>& planners) {
  const std::string name = absl::AsciiStrToLower(options.planner);
  if (name.empty() || name == kBuiltInPlanner) return SolveBuiltIn(task, options);
  const auto outside = std::ranges::find(planners, name, &OutsidePlanner::name);
  if (outside != planners.end()) {
    return SolveAnyPossibility(task->problem, [&](int possibility) {
      return SolveOutside(pddl::Assume(*task, possibility), options, *outside);
    });
  }
  std::vector<std::string> names = {kBuiltInPlanner};
  for (const OutsidePlanner& one : planners) names.push_back(one.name);
  return Invalid("there is no planner " + Quoted(options.planner) + SuggestOrList(name, names) +
                 (planners.empty() ? " (the operator lists others with --planners-file)" : ""));
}

absl::StatusOr<std::vector<OutsidePlanner>> ReadPlanners(const std::filesystem::path& file) {
  if (file.empty()) return std::vector<OutsidePlanner>();
  const absl::StatusOr<std::string> bytes = ReadFile(file, kMaxFileBytes);
  if (!bytes.ok()) return Invalid(bytes.status().message());
  const TableColumns columns = {{"name", "kind", "command"}, 3, kMaxPlanners};
  ASSIGN_OR_RETURN(const Table table, ReadTable(*bytes, file.string(), columns));
  std::vector<OutsidePlanner> planners;
  for (const TableRow& row : table.rows) {
    absl::StatusOr<OutsidePlanner> planner =
        ReadRow(row, std::filesystem::absolute(file).parent_path());
    if (planner.ok() && std::ranges::count(planners, planner->name, &OutsidePlanner::name) > 0) {
      planner = Invalid(Quoted(planner->name) + " is listed twice; rename one");
    }
    if (!planner.ok()) {
      return Invalid(file.string(), ":", row.line, ": ", planner.status().message());
    }
    planners.push_back(*std::move(planner));
  }
  return planners;
}

}  // namespace diorama::adapters
