// Outer walls that curve or taper: bows, apses, bays and round rooms.
#pragma once

#include "services/placer/floor_plan/plan.h"

namespace diorama::placer::floor_plan {

// Gives each room the shape that it asks for, on the sides where the ground before it is open and
// the storey below holds it up. `has_bow` tapers the east end. Comes before doors are opened.
void AddBulges(bool has_bow, Plan& plan);

}  // namespace diorama::placer::floor_plan
