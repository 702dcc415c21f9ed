// A room on the grid of a kit's pieces.
#pragma once

#include "common/space/room.h"

namespace diorama::placer {

// As v1::Architecture.Grid. With no pitch there is none.
struct Grid {
  Mm pitch = 0;
  Mm height = 0;
  OpeningPlan door;
  OpeningPlan window;
};

// The whole number of cells that is nearest to `side`, and no shorter than `least`.
Mm InCells(const Grid& grid, Mm side, Mm least);

// Moves the openings of a rectangular room that are not `given` into the nearest free cells, and
// gives them the size that the kit has there. A window with no cell goes.
void SnapOpenings(const Grid& grid, const RoomPlan& given, RoomPlan& plan);

}  // namespace diorama::placer
