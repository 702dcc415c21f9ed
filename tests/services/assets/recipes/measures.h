#pragma once

#include <cstddef>

#include "common/mesh/mesh.h"

namespace diorama::assets {

struct Measures {
  glm::vec3 low{1e9F};
  glm::vec3 high{-1e9F};
  size_t triangles = 0;
  float volume = 0;         // Positive when closed surfaces face outward.
  size_t misshaded = 0;     // Triangles whose normals point behind them.
  bool well_formed = true;  // Finite, with unit normals, indices in range and uvs where needed.
};

Measures Measure(const Mesh& mesh);

}  // namespace diorama::assets
