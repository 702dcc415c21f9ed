#pragma once

#include <vector>

#include "services/renderer/picture/camera.h"
#include "services/renderer/picture/grid.h"
#include "services/renderer/picture/tracer.h"
#include "services/renderer/site.h"

namespace diorama::renderer {

// A view of a space from eye level. As on a film set, the camera may stand back through a wall.
struct EyeView {
  Camera camera;
  std::vector<Instance> things;  // Without what would block it from that wall.
};

// Tries views from along each wall, in thumbnails, and keeps the best composed.
EyeView ChooseEyeView(const Tracer& tracer, const Space& space, const std::vector<Instance>& shell,
                      const std::vector<Instance>& things, glm::ivec2 size, const Workers& workers);

}  // namespace diorama::renderer
