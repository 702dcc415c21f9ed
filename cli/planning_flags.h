// What `plan` and `validate` both take.
#pragma once

#include <string>
#include <vector>

#include "cli/command.h"
#include "services/mediator/pddl/reader.h"
#include "services/mediator/planner/limits.h"

namespace diorama::cli {

// DOMAIN, PROBLEM, `own`, --strict, --time-limit and --memory-limit.
std::vector<Parameter> PlanningParameters(const std::vector<Parameter>& own);

// A missing file is bad input.
absl::StatusOr<pddl::Source> ReadPddlFile(const std::string& path);

// Prints the reader's warnings.
absl::StatusOr<pddl::LiftedTask> ReadPlanningTask(const Arguments& arguments);

// The time runs from this call.
absl::StatusOr<planner::Limits> ReadPlanningLimits(const Arguments& arguments);

// "12 steps, cost 14".
std::string PlanSize(size_t steps, double cost);

}  // namespace diorama::cli
