// The `opens` statement: doors, drawers and lids.
#pragma once

#include <optional>
#include <vector>

#include "common/mesh/mesh.h"
#include "services/assets/recipes/arguments.h"
#include "services/assets/recipes/piece.h"

namespace diorama::assets {

// A piece with no shape, whose box is the leaf.
std::optional<Piece> ReadFlap(Arguments& arguments, Evaluator& evaluator, const Frame& frame);

// A joint for each leaf that is square to the axes and large enough for a hand, with the inside
// that the pieces behind it leave. A point p of the pieces is at p * scale + shift in the result.
std::vector<MeshJoint> FindJoints(const std::vector<Piece>& pieces, glm::vec3 scale,
                                  glm::vec3 shift);

}  // namespace diorama::assets
