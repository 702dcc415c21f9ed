#pragma once

#include "absl/status/status.h"
#include "services/renderer/stage.h"

namespace diorama::renderer {

// Simplifies the furniture's meshes until the room draws at most `budget` triangles. All are held
// to one error in metres, so small, intricate things go first, and each keeps its box. The last
// resort is that box itself: INVALID_ARGUMENT if even that is not enough.
absl::Status FitTriangleBudget(int budget, const Stage& shell, Stage& furniture);

}  // namespace diorama::renderer
