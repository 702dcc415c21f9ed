// The treads of stairs, which the planner, the placer, the renderer and a walker must agree on.
//
// Straight stairs are left at the far end of their area. The other two are left at the near end, so
// that one storey's can stand over another's: turning ones beside their foot, and spiral ones over
// it.
#pragma once

#include <vector>

#include "common/space/outline.h"
#include "common/space/structure.h"

namespace diorama {

inline constexpr Mm kHighestRiser = 185;
inline constexpr Mm kGoing = 255;
inline constexpr Mm kStairsApproach = 1000;  // The floor that is kept free at either end.

inline int RisersOf(Mm rise) { return (rise + kHighestRiser - 1) / kHighestRiser; }

// The least area of comfortable stairs whose flights are `width` wide: x across, and z along.
Point LeastExtent(Stairs::Shape shape, Mm rise, Mm width);

struct Tread {
  Outline outline;  // Convex.
  Mm top = 0;
  Point walked;  // Where a climber sets foot on it.
};

// In the order of climbing, with the landings. The last riser of straight and turning stairs is the
// edge of the floor that they arrive at.
std::vector<Tread> TreadsOf(const Stairs& stairs);

// The floor outside their area from which they are entered, and that on which they are left.
Rect FootOf(const Stairs& stairs);
Rect HeadOf(const Stairs& stairs);

// The way that one faces on leaving them.
inline int TurnAtHead(const Stairs& stairs) {
  return (stairs.turn + (stairs.shape == Stairs::Shape::kStraight ? 0 : 2)) & 3;
}

}  // namespace diorama
