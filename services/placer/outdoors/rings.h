// Places round a thing or an area that follow from the measures alone. Each faces it.
#pragma once

#include <vector>

#include "services/placer/outdoors/patterns.h"

namespace diorama::placer::outdoors {

// At a table's long sides and then at its ends, for `count` of that size, so far `back` from it.
std::vector<Spot> SpotsAtSides(Footprint table, Vec size, int count, double back);

// Edge to edge outside `area`, for pieces of that size. A circle has `count` wedges, with a joint
// at its front. A rectangle has as many as fit on each of the `sides`, which are as AnchorsOf gives
// them. A corner's piece has its front left corner there.
std::vector<Spot> SpotsOfClosedRing(const Footprint& area, Vec size, int count,
                                    const std::vector<Vec>& sides);

}  // namespace diorama::placer::outdoors
