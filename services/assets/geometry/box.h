#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "common/mesh/mesh.h"
#include "glm/geometric.hpp"
#include "glm/mat3x3.hpp"
#include "glm/vec3.hpp"

namespace diorama::assets {

struct Box {
  glm::vec3 low{std::numeric_limits<float>::max()};
  glm::vec3 high{std::numeric_limits<float>::lowest()};

  glm::vec3 size() const { return high - low; }
};

inline float Longest(glm::vec3 size) { return std::max({size.x, size.y, size.z}); }

// Around the corners of the triangles. `mesh` must have one.
Box BoxAround(const Mesh& mesh);
Box BoxAround(const MeshPart& part, Box box = {});  // Grows `box`.

int CountTriangles(const Mesh& mesh);

// The next two move positions alone, so they come before normals are made.

// `matrix` may mirror: triangles keep their outer side.
void Transform(const glm::mat3& matrix, Mesh& mesh);

// Scales each axis to `size` and puts the origin at the centre of the base. A flat axis stays flat.
void FitToSize(glm::vec3 size, Mesh& mesh);

// A right-handed turn about +X, +Y or +Z (0, 1 or 2).
glm::mat3 TurnAbout(int axis, float degrees);

// The values at the corners of the triangle that starts at `part.indices[first]`.
template <typename T>
std::array<T, 3> CornersOf(const std::vector<T>& values, const MeshPart& part, size_t first) {
  return {values[part.indices[first]], values[part.indices[first + 1]],
          values[part.indices[first + 2]]};
}

// Visits points inside a triangle, about `spacing` apart, and at most some 500 of them.
template <typename Vector, typename Visit>
void SampleTriangle(const std::array<Vector, 3>& corners, Vector spacing, const Visit& visit) {
  constexpr float kMostRows = 32;
  const Vector along = corners[1] - corners[0];
  const Vector across = corners[2] - corners[0];
  const float reach = std::max(glm::length(along / spacing), glm::length(across / spacing));
  const int rows = static_cast<int>(reach < kMostRows ? reach + 1 : kMostRows);
  const auto share = [&](int row) { return (row + 1 / 3.0F) / rows; };
  for (int i = 0; i < rows; ++i) {
    for (int j = 0; i + j < rows; ++j) visit(corners[0] + along * share(i) + across * share(j));
  }
}

}  // namespace diorama::assets
