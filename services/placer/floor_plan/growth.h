// Places rooms one at a time, around those that stand: for any graph of ways, and for a caller's
// outlines.
//
// Each goes against a neighbour's wall, or over it, where that closes the most cycles and keeps the
// building compact. A way whose rooms do not touch gets a corridor around what stands. The best of
// several attempts is kept: the one that leaves the fewest ways unmade, then the least corridor and
// ground. Last, rooms reach out to close the gaps between them.
#pragma once

#include <cstdint>

#include "services/placer/floor_plan/plan.h"

namespace diorama::placer::floor_plan {

// Places every space that is not placed yet, and makes every way that it can.
void Grow(uint64_t seed, Plan& plan);

// Makes a way between placed spaces: a door or stairs, or else a corridor or a stairwell.
bool Join(int way, Plan& plan, int64_t& work);

}  // namespace diorama::placer::floor_plan
