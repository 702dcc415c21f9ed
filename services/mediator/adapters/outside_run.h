#pragma once

#include "absl/status/statusor.h"
#include "services/mediator/adapters/planners.h"

namespace diorama::adapters {

// Writes the task in a temporary folder, runs the planner there and validates its plan.
absl::StatusOr<Solution> SolveOutside(const pddl::LiftedTask& task, const SolveOptions& options,
                                      const OutsidePlanner& outside);

// What an error of Ground() or Validate() means for a solution.
Solution PastLimit(const absl::Status& status);

}  // namespace diorama::adapters
