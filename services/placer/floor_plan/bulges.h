// Outer walls that curve or taper: bows, apses, bays and round rooms.
#pragma once

#include "services/placer/floor_plan/plan.h"

namespace diorama::placer::floor_plan {

// Gives each room the shape that it asks for, on the sides where the ground before it is open and
// the storey below holds it up. A hull has a bow, a church an apse, and a tower with spiral stairs
// is round. Comes before doors are opened.
void AddBulges(Footprint footprint, Plan& plan);

}  // namespace diorama::placer::floor_plan
