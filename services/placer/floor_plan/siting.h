// Where one more room goes, in a plan that is grown.
#pragma once

#include <vector>

#include "common/random.h"
#include "services/placer/floor_plan/plan.h"

namespace diorama::placer::floor_plan {

// Rooms are sized and placed in steps of this, walls included, so that they fall into line.
inline constexpr Mm kSitingStep = 2 * kTile;

using Graph = std::vector<std::vector<int>>;  // The neighbours of each space.

// A straight way from a wall to the open country, as wide as a corridor.
struct Lane {
  int edge = 0;
  Mm along = 0;  // Its middle.
  Rect box;
};

std::vector<Lane> FreeLanes(const Plan& plan, const Space& space);

// Against a neighbour if it can be, or over one on another storey, or else in a straight line from
// one, or else beside the whole building. It avoids walling in a room that has neighbours still to
// come. `lanes` are those that each placed space has left.
Outline ChooseFloor(const Plan& plan, const Graph& graph,
                    const std::vector<std::vector<Lane>>& lanes, int room, Point size,
                    Random& random);

// Whether a floor there would stand before an outer door.
bool BlocksADoor(const Plan& plan, int storey, const Rect& floor);

// Along how many axes `to` does not lie from `from` as a way's `heading` says.
int Strays(Point heading, const Rect& from, const Rect& to);
// The sum of that over a plan whose spaces are all placed.
int Strays(const Plan& plan);

}  // namespace diorama::placer::floor_plan
