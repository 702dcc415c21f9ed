#pragma once

#include "absl/status/statusor.h"
#include "diorama/v1/brief.pb.h"
#include "services/placer/floor_plan/plan.h"

namespace diorama::placer {

// What the brief wants of a plan: its spaces and its ways, in order. INVALID_ARGUMENT names the
// field at fault.
absl::StatusOr<floor_plan::Plan> ReadPlan(const v1::Brief& brief);

}  // namespace diorama::placer
