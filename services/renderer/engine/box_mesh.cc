#include "services/renderer/engine/box_mesh.h"

#include <array>

namespace diorama::renderer {

Mesh BoxMesh(const Bounds& bounds, const Material& material) {
  constexpr std::array<std::array<int, 2>, 4> kCorners = {{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
  MeshPart part{.material = material};
  for (int face = 0; face < 6; ++face) {
    const int axis = face % 3;
    const int is_high = face / 3;
    const uint32_t first = part.positions.size();
    for (const auto& [across, along] : kCorners) {
      glm::vec3 corner(0), normal(0);
      corner[axis] = is_high;
      // The two faces of an axis wind opposite ways.
      corner[(axis + 2 - is_high) % 3] = across;
      corner[(axis + 1 + is_high) % 3] = along;
      normal[axis] = 2 * is_high - 1;
      part.positions.push_back(bounds.low + corner * bounds.size());
      part.normals.push_back(normal);
    }
    for (const uint32_t corner : {0, 1, 2, 0, 2, 3}) part.indices.push_back(first + corner);
  }
  return {{std::move(part)}};
}

}  // namespace diorama::renderer
