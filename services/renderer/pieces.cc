#include "services/renderer/pieces.h"

#include <algorithm>
#include <cmath>

#include "glm/common.hpp"
#include "glm/trigonometric.hpp"

namespace diorama::renderer {

void PieceSet::Add(Piece piece, Mesh mesh) {
  piece.mesh = static_cast<int>(meshes.size());
  pieces.push_back(std::move(piece));
  meshes.push_back(std::move(mesh));
}

void PieceSet::Merge(const Piece& piece, Mesh mesh) {
  const size_t index = std::ranges::find(pieces, piece.kind, &Piece::kind) - pieces.begin();
  if (index == pieces.size()) Add({.kind = piece.kind}, {});
  std::vector<MeshPart>& parts = meshes[pieces[index].mesh].parts;
  const glm::mat3 turn = Turn(piece);
  for (MeshPart& from : mesh.parts) {
    auto to = std::ranges::find_if(parts, [&](const MeshPart& part) {
      const Material& a = part.material;
      const Material& b = from.material;
      return a.name == b.name && a.colour == b.colour && a.emission == b.emission &&
             a.texture == b.texture;
    });
    if (to == parts.end()) to = parts.insert(to, {.material = std::move(from.material)});
    const auto first = static_cast<uint32_t>(to->positions.size());
    for (const uint32_t corner : from.indices) to->indices.push_back(first + corner);
    for (const glm::vec3& at : from.positions) to->positions.push_back(piece.position + turn * at);
    for (const glm::vec3& normal : from.normals) to->normals.push_back(turn * normal);
    to->uvs.insert(to->uvs.end(), from.uvs.begin(), from.uvs.end());
  }
}

Bounds Bounds::Between(glm::vec3 corner, glm::vec3 opposite) {
  return {glm::min(corner, opposite), glm::max(corner, opposite)};
}

Bounds Bounds::Over(const Rect& floor, float bottom, float top) {
  return {{Metres(floor.x0), bottom, Metres(floor.z0)}, {Metres(floor.x1), top, Metres(floor.z1)}};
}

void Bounds::Add(glm::vec3 point) {
  low = glm::min(low, point);
  high = glm::max(high, point);
}

Bounds BoundsOf(const Mesh& mesh) {
  Bounds bounds;
  for (const MeshPart& part : mesh.parts) {
    glm::vec3 low = bounds.low;
    glm::vec3 high = bounds.high;
    for (const glm::vec3& at : part.positions) {
      low = {std::min(low.x, at.x), std::min(low.y, at.y), std::min(low.z, at.z)};
      high = {std::max(high.x, at.x), std::max(high.y, at.y), std::max(high.z, at.z)};
    }
    bounds = {low, high};
  }
  if (bounds.low.x > bounds.high.x) bounds.Add(glm::vec3(0));
  return bounds;
}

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

glm::mat3 Turn(const Piece& piece) {
  const float sine = std::sin(glm::radians(piece.yaw));
  const float cosine = std::cos(glm::radians(piece.yaw));
  return {{cosine, 0, -sine}, {0, 1, 0}, {sine, 0, cosine}};
}

glm::vec3 InSite(const Piece& piece, glm::vec3 point) {
  return piece.position + Turn(piece) * (piece.scale * point);
}

std::array<glm::vec3, 8> CornersInSite(const Piece& piece, const Bounds& bounds) {
  std::array<glm::vec3, 8> corners{};
  for (int i = 0; i < 8; ++i) {
    corners[i] = InSite(piece, bounds.low + bounds.size() * glm::vec3(i & 1, i >> 1 & 1, i >> 2));
  }
  return corners;
}

}  // namespace diorama::renderer
