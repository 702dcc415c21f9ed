// Large buildings: ranges of rooms along corridors, as in a hotel, a school or a castle.
//
// The footprint fixes where corridors run, and a strip of one depth lies along each side of them.
// Rooms are dealt to the strips and stretched to fill them. A small room takes a corner of a larger
// one, a great one on the ground floor reaches out past the rest, and nothing is built over a tall
// one. A storey with fewer rooms has shorter ranges.
#pragma once

#include "common/random.h"
#include "services/placer/floor_plan/plan.h"

namespace diorama::placer::floor_plan {

// Places every room, and adds corridors and stairs. One room must be the entrance. The footprint
// gives way to a simpler one if there are too few rooms for it. `slack` lengthens the ranges, from
// 1. Returns false if the rooms did not fit, and then `plan` is of no use.
bool DrawRanges(Footprint footprint, double slack, Random& random, Plan& plan);

}  // namespace diorama::placer::floor_plan
