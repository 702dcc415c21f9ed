#pragma once

#include <vector>

#include "services/renderer/picture/camera.h"
#include "services/renderer/picture/tracer.h"
#include "services/renderer/shell/floor_plan.h"

namespace diorama::renderer {

// What is left of a room so that it can be seen into from one side.
struct Cutaway {
  Bearing view;
  std::vector<float> tops;                // The height at which each wall is cut.
  std::vector<Instance> furniture;        // What is still shown.
  std::vector<Instance> unseen_pendants;  // They still give light.
  std::vector<glm::vec3> extent;          // Points that the picture must hold.
};

// Cuts the walls that would hide the floor down to stubs, and takes away what hangs on them, what
// would seem to float without the ceiling, and whatever rests on those.
Cutaway CutAway(const FloorPlan& plan, const std::vector<Instance>& furniture, Bearing view);

}  // namespace diorama::renderer
