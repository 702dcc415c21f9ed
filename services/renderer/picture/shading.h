#pragma once

#include "services/renderer/picture/shot.h"
#include "services/renderer/picture/surface.h"

namespace diorama::renderer {

// The colour of an opaque surface in `light`, seen along `view`.
glm::vec3 Shade(const Surface& surface, glm::vec3 view, const Light& light,
                const Lighting& lighting);

// What a sheet of glass does to what is behind it: seen = added + passed × behind.
struct Veil {
  glm::vec3 added{0.0F};
  glm::vec3 passed{1.0F};
};

Veil ShadeGlass(const Surface& surface, glm::vec3 view, const Lighting& lighting);

}  // namespace diorama::renderer
