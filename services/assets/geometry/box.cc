#include "services/assets/geometry/box.h"

#include <cmath>
#include <utility>

#include "glm/common.hpp"
#include "glm/matrix.hpp"
#include "glm/trigonometric.hpp"

namespace diorama::assets {

Box BoxAround(const MeshPart& part, Box box) {
  for (const uint32_t index : part.indices) {
    box.low = glm::min(box.low, part.positions[index]);
    box.high = glm::max(box.high, part.positions[index]);
  }
  return box;
}

Box BoxAround(const Mesh& mesh) {
  Box box;
  for (const MeshPart& part : mesh.parts) box = BoxAround(part, box);
  return box;
}

int CountTriangles(const Mesh& mesh) {
  size_t corners = 0;
  for (const MeshPart& part : mesh.parts) corners += part.indices.size();
  return static_cast<int>(corners / 3);
}

void Transform(const glm::mat3& matrix, Mesh& mesh) {
  const bool mirrors = glm::determinant(matrix) < 0;
  for (MeshPart& part : mesh.parts) {
    for (glm::vec3& position : part.positions) position = matrix * position;
    if (!mirrors) continue;
    for (size_t i = 0; i < part.indices.size(); i += 3) {
      std::swap(part.indices[i], part.indices[i + 1]);
    }
  }
}

void FitToSize(glm::vec3 size, Mesh& mesh) {
  constexpr float kFlat = 1e-5F;  // Of the box's diagonal: no more than rounding error.
  const Box box = BoxAround(mesh);
  const glm::vec3 middle = (box.low + box.high) / 2.0F;
  const glm::vec3 origin(middle.x, box.low.y, middle.z);
  glm::vec3 scale(0.0F);
  for (int axis = 0; axis < 3; ++axis) {
    const float extent = box.size()[axis];
    if (extent > kFlat * glm::length(box.size())) scale[axis] = size[axis] / extent;
  }
  for (MeshPart& part : mesh.parts) {
    for (glm::vec3& position : part.positions) position = (position - origin) * scale;
  }
}

glm::mat3 TurnAbout(int axis, float degrees) {
  // Rounded, so that a quarter turn is exact and every maths library gives the same bytes.
  const auto rounded = [](double value) {
    return static_cast<float>(std::round(value * 0x1p20) * 0x1p-20);
  };
  const double radians = glm::radians(static_cast<double>(degrees));
  const int first = (axis + 1) % 3;
  const int second = (axis + 2) % 3;
  glm::mat3 turn(1.0F);
  turn[first][first] = turn[second][second] = rounded(std::cos(radians));
  turn[first][second] = rounded(std::sin(radians));
  turn[second][first] = -turn[first][second];
  return turn;
}

}  // namespace diorama::assets
