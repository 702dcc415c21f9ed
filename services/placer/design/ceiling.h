#pragma once

#include "common/random.h"
#include "services/placer/design/site.h"

namespace diorama::placer {

// Hangs a piece from the ceiling: over what it is above, or else evenly spaced with its like. It
// may stay unplaced.
void HangFromCeiling(Site& site, int piece, Random& random);

}  // namespace diorama::placer
