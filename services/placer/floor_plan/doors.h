// Doors, in the walls of spaces that are placed.
#pragma once

#include "services/placer/floor_plan/plan.h"

namespace diorama::placer::floor_plan {

// A way into a room that costs this much makes a thoroughfare of one that should be none.
inline constexpr int kThoroughfare = 100;

// How little an architect would like the way to `to` to lead through `from`.
int CostOfEntering(const Plan& plan, int from, int to);

// Whether a door would fit in a wall between the two, clear of their stairs.
bool CanOpen(const Space& a, const Space& b);

// Each of these makes the way if it can. `width` is 0 for one that suits the rooms.
bool OpenDoor(int way, Plan& plan, Mm width = 0);
bool OpenOuterDoor(int way, Plan& plan);
bool OpenPassage(int way, Plan& plan);

// A door in an unbroken wall, an outer one if it can be. Nothing if no wall has room.
std::optional<Pose> AddRecess(int space, Plan& plan);

// Adds the doors that lead from `start` to every space that walls allow, by way of halls where it
// can, and those that rooms in use together would have. `worst` is the dearest that it may add.
// Returns which spaces are reached.
std::vector<bool> OpenWaysFrom(int start, int worst, Plan& plan);

}  // namespace diorama::placer::floor_plan
