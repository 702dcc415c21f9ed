#include "services/renderer/picture/surface.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "glm/geometric.hpp"

namespace diorama::renderer {
namespace {

template <typename T>
std::array<T, 3> Corners(const std::vector<T>& values, const MeshPart& part, unsigned triangle) {
  const uint32_t* index = &part.indices[3 * static_cast<size_t>(triangle)];
  return {values[index[0]], values[index[1]], values[index[2]]};
}

template <typename T>
T Between(const std::array<T, 3>& corners, glm::vec2 weights) {
  return corners[0] * (1 - weights.x - weights.y) + corners[1] * weights.x + corners[2] * weights.y;
}

glm::vec3 TextureAt(const Hit& hit, const Ray& ray, float spot) {
  const MeshPart& part = *hit.part->mesh;
  const auto uv = Corners(part.uvs, part, hit.triangle);
  const auto p = Corners(part.positions, part, hit.triangle);
  const glm::vec2 a = uv[1] - uv[0];
  const glm::vec2 b = uv[2] - uv[0];
  const float area = glm::length(glm::cross(p[1] - p[0], p[2] - p[0]));
  const float slant = std::max(-glm::dot(hit.facet, ray.direction), 0.2F);
  const float uv_per_metre = std::sqrt(std::abs(a.x * b.y - a.y * b.x) / (area * slant));
  return hit.part->texture->At(Between(uv, hit.weights), spot * uv_per_metre);
}

}  // namespace

glm::vec3 NormalAt(const Hit& hit) {
  const MeshPart& part = *hit.part->mesh;
  if (part.normals.empty()) return hit.facet;
  const glm::vec3 smooth =
      hit.instance->turn * (Between(Corners(part.normals, part, hit.triangle), hit.weights) /
                            hit.instance->piece->scale);
  const float length = glm::length(smooth);
  const float agreement = glm::dot(smooth, hit.facet);
  // A normal that lies nearly in its triangle's plane is a fault of the model.
  if (!(std::abs(agreement) > 0.3F * length)) return hit.facet;
  return smooth * (std::copysign(1.0F, agreement) / length);
}

Surface SurfaceAt(const Hit& hit, const Ray& ray, float spot) {
  const Material& material = hit.part->mesh->material;
  Surface surface{.position = ray.origin + ray.direction * hit.distance,
                  .normal = NormalAt(hit),
                  .colour = hit.part->average,
                  .emission = hit.part->glow,
                  .material = &material};
  if (hit.part->texture != nullptr) {
    const glm::vec3 texel = TextureAt(hit, ray, spot);
    surface.colour = glm::vec3(material.colour) * texel;
    surface.emission = material.emission * texel;
  }
  if (const MeshPart& part = *hit.part->mesh; !part.colours.empty()) {
    surface.colour *= Between(Corners(part.colours, part, hit.triangle), hit.weights);
  }
  return surface;
}

bool IsHole(const ShapePart& part, unsigned triangle, glm::vec2 weights) {
  return part.texture != nullptr && part.mesh->material.texture_has_alpha &&
         part.texture->At(Between(Corners(part.mesh->uvs, *part.mesh, triangle), weights), 0).a <
             0.5F;
}

}  // namespace diorama::renderer
