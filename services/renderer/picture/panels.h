// Where a site's picture has each storey, and a building's outside.
#pragma once

#include <vector>

#include "services/renderer/picture/camera.h"
#include "services/renderer/site.h"

namespace diorama::renderer {

// From the front of a storey that is not turned to fit.
inline constexpr Bearing kAbove = {12, 54};
inline constexpr float kBackWall = 2.4F;  // Metres of a wall that hides nothing.

// In pixels.
struct Panel {
  glm::ivec2 at{0};
  glm::ivec2 size{0};
};

struct Panels {
  Bearing view;                // Of the storeys.
  std::vector<Panel> storeys;  // From the lowest up, which is never drawn above a higher one.
  Bearing outside_view;
  Panel outside;  // Of no size for a site that is no building.
};

// The arrangement in which all is largest. The site must have a space.
Panels ArrangePanels(const Site& site, glm::ivec2 size);

// Points that a storey's panel holds, so that a small storey is not drawn far larger than the rest.
std::array<glm::vec3, 8> LeastFrameOf(const Site& site, const Storey& storey);

}  // namespace diorama::renderer
