#pragma once

#include <vector>

#include "services/assets/geometry/surfaces.h"

namespace diorama::assets {

// What a table or a seat leaves free of its box, as v1::Surface states that: the floor beneath it
// that is open to a side, and how far back its front is low. `surfaces` are those of the mesh.
std::vector<Surface> FindFreeSpace(const SpanGrid& grid, const std::vector<Surface>& surfaces);

}  // namespace diorama::assets
