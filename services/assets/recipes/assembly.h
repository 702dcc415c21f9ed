#pragma once

#include <vector>

#include "common/mesh/mesh.h"
#include "services/assets/recipes/piece.h"

namespace diorama::assets {

// Joins pieces into one part for each material, and fits the whole to `size`, standing on the
// origin. Where faces of two boxes lie in one plane, the later is lifted a hair above the earlier.
Mesh Assemble(const std::vector<Piece>& pieces, glm::vec3 size);

}  // namespace diorama::assets
