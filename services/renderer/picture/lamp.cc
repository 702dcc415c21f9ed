#include "services/renderer/picture/lamp.h"

#include <algorithm>
#include <cmath>

#include "glm/exponential.hpp"
#include "glm/geometric.hpp"
#include "services/renderer/picture/surface.h"

namespace diorama::renderer {
namespace {

// The glowing area, in m², of a lamp that gives full light: a table lamp's shade.
constexpr float kFullLampArea = 0.12F;
constexpr float kFaintestLamp = 0.03F;    // Of full light. Less is a pilot light.
constexpr float kLampSaturation = 0.75F;  // Its light is paler than it looks: embers light orange.

}  // namespace

std::optional<Lamp> LampOf(const Piece& piece, const Mesh& model) {
  Bounds bounds;
  glm::vec3 light(0);
  for (const MeshPart& mesh : model.parts) {
    if (!mesh.material.texture.empty() || mesh.material.emission == glm::vec3(0)) continue;
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
      const glm::vec3 a = mesh.positions[mesh.indices[i]];
      const glm::vec3 b = mesh.positions[mesh.indices[i + 1]];
      const glm::vec3 c = mesh.positions[mesh.indices[i + 2]];
      light += mesh.material.emission * (glm::length(glm::cross(b - a, c - a)) / 2);
      for (const glm::vec3& corner : {a, b, c}) bounds.Add(corner);
    }
  }
  // By the root of the area, since a flame is far brighter than a shade, and glTF's emission ends
  // at 1.
  const float strength = std::min(std::sqrt(Luminance(light) / kFullLampArea), 1.0F);
  if (!(strength > kFaintestLamp)) return std::nullopt;
  return Lamp{.position = InRoom(piece, (bounds.low + bounds.high) / 2.0F),
              .light = strength * glm::pow(light / std::max({light.r, light.g, light.b}),
                                           glm::vec3(kLampSaturation)),
              .radius = std::clamp(glm::length(bounds.size()) / 2 + 0.04F, 0.1F, 0.5F)};
}

}  // namespace diorama::renderer
