#pragma once

#include "absl/status/statusor.h"
#include "common/mesh/image.h"
#include "services/renderer/picture/grid.h"
#include "services/renderer/shell/shell.h"

namespace diorama::renderer {

// A cut-away view of a furnished room, from above its best corner. CANCELLED once stopped.
absl::StatusOr<Image> DrawRoom(const Architecture& room, const Stage& furniture, glm::ivec2 size,
                               const Workers& workers);

}  // namespace diorama::renderer
