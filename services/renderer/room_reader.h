// Checks a scene's room and turns it into the renderer's own types. Errors are INVALID_ARGUMENT.
#pragma once

#include "absl/status/statusor.h"
#include "diorama/v1/knowledge.pb.h"
#include "services/renderer/look.h"
#include "services/renderer/shell/floor_plan.h"

namespace diorama::renderer {

absl::StatusOr<FloorPlan> ReadFloorPlan(const v1::Room& room);

absl::Status CheckLookWords(const v1::Look& look);
absl::StatusOr<Look> ReadLook(const v1::Look& look);

}  // namespace diorama::renderer
