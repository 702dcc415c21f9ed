#pragma once

#include "common/random.h"
#include "services/placer/design/site.h"

namespace diorama::placer {

// Hangs a piece over or by what it relates to, or else on a bare stretch of wall where it is seen.
// It may stay unplaced.
void HangOnWall(Site& site, int piece, Random& random);

}  // namespace diorama::placer
