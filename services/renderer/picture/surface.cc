#include "services/renderer/picture/surface.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "glm/geometric.hpp"

namespace diorama::renderer {
namespace {

template <typename T>
[[gnu::always_inline]] inline std::array<T, 3> Corners(const std::vector<T>& values,
                                                       const MeshPart& part, unsigned triangle) {
  const uint32_t* index = &part.indices[3 * static_cast<size_t>(triangle)];
  return {values[index[0]], values[index[1]], values[index[2]]};
}

template <typename T>
[[gnu::always_inline]] inline T Between(const std::array<T, 3>& corners, glm::vec2 weights) {
  return corners[0] * (1 - weights.x - weights.y) + corners[1] * weights.x + corners[2] * weights.y;
}

void ApplyTextures(const Hit& hit, const Ray& ray, float spot, Detail detail, Surface& surface) {
  const MeshPart& part = *hit.part->mesh;
  const auto uv = Corners(part.uvs, part, hit.triangle);
  const auto p = Corners(part.positions, part, hit.triangle);
  const glm::vec2 a = uv[1] - uv[0];
  const glm::vec2 b = uv[2] - uv[0];
  const float area = glm::length(glm::cross(p[1] - p[0], p[2] - p[0]));
  const float slant = std::max(-glm::dot(hit.facet, ray.direction), 0.2F);
  const float mapped = a.x * b.y - a.y * b.x;
  const float width = spot * std::sqrt(std::abs(mapped) / (area * slant));
  const glm::vec2 at = Between(uv, hit.weights);
  const glm::vec3 texel = hit.part->texture->At(at, width);
  surface.colour = glm::vec3(part.material.colour) * texel;
  surface.emission = part.material.emission * texel;
  if (detail == Detail::kColour || hit.part->relief == nullptr || !(width > 0)) return;

  const glm::vec4 relief = hit.part->relief->NumbersAt(at, width);
  const glm::vec3 along_u = (p[1] - p[0]) * b.y - (p[2] - p[0]) * a.y;
  const glm::vec3 along_v = (p[2] - p[0]) * a.x - (p[1] - p[0]) * b.x;
  // Textures are not stretched, so the two are of about one length.
  const float scale = std::copysign(2 / std::sqrt(area * std::abs(mapped)), mapped);
  const glm::vec3 bump = (along_u * (relief.x - 0.5F) - along_v * (relief.y - 0.5F)) * scale;
  if (glm::dot(bump, bump) < 1) surface.bump = hit.instance->turn * bump;
  surface.occlusion = relief.z;
  surface.roughness = relief.w;
}

}  // namespace

glm::vec3 NormalAt(const Hit& hit) {
  const MeshPart& part = *hit.part->mesh;
  if (part.normals.empty()) return hit.facet;
  const auto corners = Corners(part.normals, part, hit.triangle);
  // Most of a room is flat. A sheet of leaves may have a normal that is not its own.
  if (corners[0] == corners[1] && corners[0] == corners[2] && !part.material.texture_has_alpha &&
      hit.instance->piece->kind != Kind::kTerrain && !hit.instance->piece->wild) {
    return hit.facet;
  }
  const glm::vec3 smooth =
      hit.instance->turn * (Between(corners, hit.weights) / hit.instance->piece->scale);
  const float length = glm::length(smooth);
  const float agreement = glm::dot(smooth, hit.facet);
  // Light passes through a leaf, so its back takes as much of the sky as its front.
  if (agreement < 0 && part.material.texture_has_alpha && part.material.name == "leaf") {
    return glm::vec3(-smooth.x, std::abs(smooth.y), -smooth.z) / length;
  }
  // A normal that lies nearly in its triangle's plane is a fault of the model.
  if (!(std::abs(agreement) > 0.3F * length)) return hit.facet;
  return smooth * (std::copysign(1.0F, agreement) / length);
}

Surface SurfaceAt(const Hit& hit, const Ray& ray, float spot, Detail detail) {
  const Material& material = hit.part->mesh->material;
  Surface surface{.position = ray.origin + ray.direction * hit.distance,
                  .normal = NormalAt(hit),
                  .colour = hit.part->average,
                  .emission = hit.part->glow,
                  .material = &material};
  if (hit.part->texture != nullptr) ApplyTextures(hit, ray, spot, detail, surface);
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
