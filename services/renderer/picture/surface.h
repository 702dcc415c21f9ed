#pragma once

#include "services/renderer/picture/tracer.h"

namespace diorama::renderer {

// What a ray found, with its texture applied. Colours are linear.
struct Surface {
  glm::vec3 position;
  glm::vec3 normal;  // Smooth, and on the ray's side.
  glm::vec3 colour;
  glm::vec3 emission;
  const Material* material;
  // From its maps: what they add to `normal`, and multiply its light and its roughness by.
  glm::vec3 bump{0.0F};
  float occlusion = 1;
  float roughness = 1;
};

// Maps show only where a surface is seen directly.
enum class Detail { kColour, kRelief };

// `spot` is the ray's width in metres where it hits.
Surface SurfaceAt(const Hit& hit, const Ray& ray, float spot, Detail detail = Detail::kColour);

// Just Surface::normal.
glm::vec3 NormalAt(const Hit& hit);

// Whether the part's texture is see-through at this point of a triangle.
bool IsHole(const ShapePart& part, unsigned triangle, glm::vec2 weights);

inline float Luminance(glm::vec3 colour) {
  return 0.2126F * colour.r + 0.7152F * colour.g + 0.0722F * colour.b;
}

}  // namespace diorama::renderer
