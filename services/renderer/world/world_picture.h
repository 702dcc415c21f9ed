#pragma once

#include "absl/status/statusor.h"
#include "common/mesh/image.h"
#include "services/renderer/picture/grid.h"
#include "services/renderer/world/estate.h"

namespace diorama::renderer {

// The world from above its south side, with low walls and each location's name. CANCELLED once
// stopped.
absl::StatusOr<Image> DrawWorld(const Estate& estate, glm::ivec2 size, const Workers& workers);

}  // namespace diorama::renderer
