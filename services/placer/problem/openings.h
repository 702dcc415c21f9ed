#pragma once

#include "common/random.h"
#include "common/space/room.h"

namespace diorama::placer {

inline constexpr Mm kDaylightDepth = 450;

// The space that is kept free of tall furniture before a window.
Box DaylightOf(const Opening& window);

// How many windows glaze that share of the side walls of a floor of `area` m².
int CountWindows(double area, double glazing);

struct OpeningWish {
  int windows = 0;
  bool door_at_start = false;    // Which corner of the south wall the door is near.
  bool windows_by_door = false;  // On the nearer side wall, which frees the other for tall things.
  bool anywhere = false;         // Any wall and any spot will do.
};

// Gives `plan` a door if it has none, and windows if it has none. The windows go on the side wall
// away from the door first, which leaves the wall that one sees on entering for the room's focus.
void AddOpenings(const OpeningWish& wish, Random& random, RoomPlan& plan);

}  // namespace diorama::placer
