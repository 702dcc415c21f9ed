#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "common/mesh/mesh.h"
#include "glm/geometric.hpp"

namespace diorama::assets {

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
