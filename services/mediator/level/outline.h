#pragma once

#include <vector>

#include "services/mediator/level/tiles.h"

namespace diorama::level {

// The corners of a floor, clockwise from above, from the west end of its northernmost wall. The
// boxes must form one piece with no hole.
std::vector<Tile> OutlineOf(const std::vector<Box>& floor);

// Where an opening is in an outline.
struct EdgePlace {
  int edge = 0;    // From this corner to the next.
  int offset = 0;  // From the edge's least x or z.
};

// `opening` must lie just outside one edge.
EdgePlace PlaceOnOutline(const std::vector<Tile>& outline, const Box& opening);

// Walls half a tile thick around an outline, with gaps at the openings. They are in half tiles.
std::vector<Box> WallsAround(const std::vector<Tile>& outline, const std::vector<Box>& openings);

}  // namespace diorama::level
