// What can be told from a model's triangles alone.
#pragma once

#include <array>
#include <optional>

#include "common/mesh/mesh.h"
#include "diorama/v1/space.pb.h"
#include "services/assets/geometry/box.h"

namespace diorama::assets {

// For each way that a model could face: the quarter turns about +Y that bring its front to +Z.
using ByFacing = std::array<float, 4>;

// Each runs from -1 to 1, and is higher where the front more likely is.
struct FrontSigns {
  ByFacing back_rises{};  // Its upper part is at the other side, as a chair's or a bed's is.
  ByFacing has_detail{};  // That side has more corners and relief: handles, shelves, a frame.
};

// `mesh` is upright.
FrontSigns SignsOfFront(const Mesh& mesh);

// The largest hole that is clear through a wall along Z, or has only glass in it. As
// Kit.Piece.hole.
std::optional<v1::Opening> FindHole(const Mesh& wall);

}  // namespace diorama::assets
