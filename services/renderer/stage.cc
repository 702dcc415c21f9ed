#include "services/renderer/stage.h"

#include <cmath>

#include "glm/common.hpp"
#include "glm/trigonometric.hpp"

namespace diorama::renderer {

void Bounds::Add(glm::vec3 point) {
  low = glm::min(low, point);
  high = glm::max(high, point);
}

Bounds BoundsOf(const Mesh& mesh) {
  Bounds bounds;
  for (const MeshPart& part : mesh.parts) {
    for (const glm::vec3& position : part.positions) bounds.Add(position);
  }
  if (bounds.low.x > bounds.high.x) bounds.Add(glm::vec3(0));
  return bounds;
}

glm::mat3 Turn(const Piece& piece) {
  const float sine = std::sin(glm::radians(piece.yaw));
  const float cosine = std::cos(glm::radians(piece.yaw));
  return {{cosine, 0, -sine}, {0, 1, 0}, {sine, 0, cosine}};
}

glm::vec3 InRoom(const Piece& piece, glm::vec3 point) {
  return piece.position + Turn(piece) * (piece.scale * point);
}

std::array<glm::vec3, 8> CornersInRoom(const Piece& piece, const Bounds& bounds) {
  std::array<glm::vec3, 8> corners{};
  for (int i = 0; i < 8; ++i) {
    corners[i] = InRoom(piece, bounds.low + bounds.size() * glm::vec3(i & 1, i >> 1 & 1, i >> 2));
  }
  return corners;
}

}  // namespace diorama::renderer
