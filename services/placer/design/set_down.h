#pragma once

#include "common/random.h"
#include "services/placer/design/site.h"

namespace diorama::placer {

// Sets a small thing on a surface of its host, or of one that will do as well: at its seat, by what
// it goes with, in a row with its like, or where it looks at home. It may stay unplaced.
void SetDown(Site& site, int piece, Random& random);

}  // namespace diorama::placer
