#include "tests/services/assets/recipes/measures.h"

#include <cmath>

#include "glm/common.hpp"
#include "glm/geometric.hpp"

namespace diorama::assets {

Measures Measure(const Mesh& mesh) {
  Measures found;
  for (const MeshPart& part : mesh.parts) {
    const size_t count = part.positions.size();
    found.well_formed &= part.normals.size() == count &&
                         (part.colours.empty() || part.colours.size() == count) &&
                         part.uvs.size() == (part.material.texture.empty() ? 0 : count);
    for (size_t i = 0; i < count; ++i) {
      found.low = glm::min(found.low, part.positions[i]);
      found.high = glm::max(found.high, part.positions[i]);
      found.well_formed &= std::isfinite(glm::length(part.positions[i])) &&
                           std::abs(glm::length(part.normals.at(i)) - 1) < 1e-4F;
    }
    for (size_t i = 0; i < part.indices.size(); i += 3) {
      const auto corner = [&](int k) { return part.positions.at(part.indices.at(i + k)); };
      const auto normal = [&](int k) { return part.normals[part.indices[i + k]]; };
      const glm::vec3 facing = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
      found.volume += glm::dot(corner(0), facing) / 6;
      if (glm::dot(facing, normal(0) + normal(1) + normal(2)) < 0) ++found.misshaded;
      ++found.triangles;
    }
  }
  return found;
}

}  // namespace diorama::assets
