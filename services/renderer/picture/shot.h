#pragma once

#include "services/renderer/picture/camera.h"
#include "services/renderer/picture/grid.h"
#include "services/renderer/picture/lighting.h"
#include "services/renderer/picture/tracer.h"

namespace diorama::renderer {

// All that the passes of one picture read.
struct Shot {
  const Scenery& scenery;
  Camera camera;
  Lighting lighting;
  Workers workers;
  bool draft = false;  // Fewer rays, for a picture that is only checked.
  // What shades the key light, if not all the scenery: under a ceiling it would reach nothing.
  const Scenery* key_casters = nullptr;
};

// The first opaque thing that a ray from the eye finds.
struct SurfacePoint {
  glm::vec3 position{0.0F};
  float spot = 0;  // The pixel's width there, in metres. 0 where there is only backdrop.
  glm::vec3 normal{0.0F};
  float roughness = 1;
};

// The light that reaches a point.
struct Light {
  glm::vec3 diffuse{0.0F};  // From the sky, other surfaces and lamps.
  float key = 0;            // How much of the key light is seen.
  glm::vec3 reflected{0.0F};
  glm::vec3 sun{0.0F};
};

// Smoother surfaces than this reflect their surroundings.
inline constexpr float kGlossy = 0.52F;

}  // namespace diorama::renderer
