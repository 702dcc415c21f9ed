#pragma once

#include <optional>
#include <vector>

#include "common/mesh/mesh.h"
#include "services/assets/geometry/span_grid.h"

namespace diorama::assets {

// As v1::Surface: a level rectangle that things can stand anywhere on.
struct Surface {
  float height = 0;
  float x = 0;  // The centre.
  float z = 0;
  float width = 0;
  float depth = 0;
  float headroom = 0;  // 0 when it is open above.
};

// The largest level rectangles of `mesh`, the main one first; none overlap. Left out are hollows,
// such as a basin, and boards that cannot be seen from the front.
std::vector<Surface> FindSurfaces(const Mesh& mesh);

// The same in two steps, for a caller that has more use for the grid.
bool MayHaveSurfaces(const Mesh& mesh);
std::vector<Surface> FindSurfaces(const SpanGrid& grid);

// The floor in the middle of a bowl, basket or bin, taken to be this share of its width and depth.
// Nothing if the share is 0, or it is not level there.
std::optional<Surface> FindInnerFloor(const Mesh& mesh, float share);

}  // namespace diorama::assets
