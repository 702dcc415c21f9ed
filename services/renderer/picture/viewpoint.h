#pragma once

#include <vector>

#include "services/renderer/picture/cutaway.h"
#include "services/renderer/picture/grid.h"

namespace diorama::renderer {

// Tries views from above each corner, in thumbnails of the shape of `size`, and keeps the one that
// shows the most kinds of things, largest and from their fronts.
Cutaway ChooseView(const Tracer& tracer, const FloorPlan& plan,
                   const std::vector<Instance>& furniture, glm::ivec2 size, const Workers& workers);

}  // namespace diorama::renderer
