// Solves a task with the built-in planner, or with another program that the operator has listed.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "services/mediator/pddl/syntax.h"
#include "services/mediator/planner/budget.h"
#include "services/mediator/planner/motives/reasons.h"

namespace diorama::adapters {

inline constexpr char kBuiltInPlanner[] = "built-in";

struct OutsidePlanner {
  enum class Kind { kFastDownward, kGlaive, kCommand };

  std::string name;
  Kind kind = Kind::kCommand;
  // The program and its arguments, in which {domain}, {problem}, {plan} and {seconds} are filled
  // in.
  std::vector<std::string> command;
};

// A table with the columns name, kind and command; none for an empty path. Errors are
// INVALID_ARGUMENT.
absl::StatusOr<std::vector<OutsidePlanner>> ReadPlanners(const std::filesystem::path& file);

struct SolveOptions {
  // One of the operator's planners; empty for the built-in one.
  std::string planner;
  bool optimal = false;
  planner::Limits limits;
};

struct Solution {
  planner::Outcome outcome = planner::Outcome::kGaveUp;
  std::vector<pddl::Step> plan;
  double cost = 0;
  // Why there is no plan, for a person.
  std::string reason;
  // For each step, if the built-in planner found the plan and the task has motives.
  std::vector<planner::Reason> reasons;
  // The first one that has a plan: see pddl::CountPossibilities().
  int possibility = 0;
};

// Blocks until it is done; safe in several threads. INVALID_ARGUMENT if the planner is unknown or
// cannot do what is asked; INTERNAL if it cannot be run, fails, or returns a plan that is not
// valid.
absl::StatusOr<Solution> Solve(const std::shared_ptr<const pddl::LiftedTask>& task,
                               const SolveOptions& options,
                               const std::vector<OutsidePlanner>& planners = {});

// Writes the task in a temporary folder, runs the planner there and validates its plan.
absl::StatusOr<Solution> SolveOutside(const pddl::LiftedTask& task, const SolveOptions& options,
                                      const OutsidePlanner& outside);

// What an error of Ground() or Validate() means for a solution.
Solution PastLimit(const absl::Status& status);

}  // namespace diorama::adapters
