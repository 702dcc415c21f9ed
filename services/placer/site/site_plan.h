#pragma once

#include "absl/status/statusor.h"
#include "diorama/v1/brief.pb.h"

namespace diorama::placer {

// Placer.PlanSite: each space's floor, height and openings, and the corridors between them. A
// stated size that could not be kept gets a note.
absl::StatusOr<v1::Site> PlanSite(const v1::Brief& brief);

}  // namespace diorama::placer
