#pragma once

#include <vector>

#include "common/random.h"
#include "services/placer/floor_plan/sketch.h"

namespace diorama::placer::floor_plan {

using Graph = std::vector<std::vector<int>>;  // The neighbours of each room.

// Where to put one more room: against a neighbour if it can be, or else in a straight line from
// one, or else beside the whole building. It avoids walling in a room that has neighbours still to
// come.
Rect ChooseFloor(const Sketch& sketch, const Graph& graph, int room, RoomSize size, Random& random);

}  // namespace diorama::placer::floor_plan
