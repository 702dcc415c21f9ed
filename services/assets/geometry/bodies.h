#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/mesh/mesh.h"
#include "services/assets/geometry/box.h"

namespace diorama::assets {

// Triangles of one part that hang together by their corners: a leg, a handle, a cushion.
struct Body {
  size_t part = 0;
  std::vector<uint32_t> indices;  // Into its part's vertices, three for each triangle.
  Box box;
  float area = 0;
};

// Every triangle is in one, in the order of the parts.
std::vector<Body> FindBodies(const Mesh& mesh);

// Those triangles of `part`, with only the vertices that they use.
MeshPart CutOut(const MeshPart& part, std::span<const uint32_t> indices);

}  // namespace diorama::assets
