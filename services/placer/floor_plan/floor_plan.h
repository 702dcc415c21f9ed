// The planner of buildings, callers' plans and stories. docs/architecture.md describes it.
#pragma once

#include <cstdint>

#include "absl/status/status.h"
#include "services/placer/floor_plan/plan.h"

namespace diorama::placer::floor_plan {

// Gives every space of `plan` a storey, a floor and its openings, makes every way, and adds the
// spaces and ways that are needed. There must be a space, ways must be between different spaces,
// each pair once, and no space may be within itself. INVALID_ARGUMENT names the spaces whose
// outlines overlap, or that cannot be connected.
absl::Status DrawPlan(uint64_t seed, Plan& plan);

}  // namespace diorama::placer::floor_plan
