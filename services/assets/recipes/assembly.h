#pragma once

#include <optional>
#include <vector>

#include "common/mesh/mesh.h"
#include "services/assets/recipes/piece.h"

namespace diorama::assets {

// Joins pieces into one part for each material, and fits the whole to `size`, standing on the
// origin. Nothing if they all lie in one plane, and so cannot fill it.
std::optional<Mesh> Assemble(const std::vector<Piece>& pieces, glm::vec3 size);

}  // namespace diorama::assets
