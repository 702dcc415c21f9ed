#pragma once

#include <cmath>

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

// The first opaque thing that a pixel sees.
struct SurfacePoint {
  glm::vec3 position{0.0F};
  float spot = 0;  // The pixel's width there, in metres. 0 where there is only backdrop.
  glm::vec3 normal{0.0F};
  float roughness = 1;
  // Differs between neighbouring pixels that show different things, glass included.
  uint32_t identity = 0;

  bool hit() const { return spot > 0; }
};

// From 1 when light measured at `other` is as good as at `point`, to 0 when they share no surface.
inline float Likeness(const SurfacePoint& point, const SurfacePoint& other) {
  float facing = glm::dot(point.normal, other.normal);
  if (facing < 0.6F) return 0;
  const float off_plane = std::abs(glm::dot(other.position - point.position, point.normal));
  facing *= facing;
  facing *= facing;
  return facing * facing * std::max(0.0F, 1 - off_plane / (1.5F * point.spot));
}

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
