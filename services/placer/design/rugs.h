#pragma once

#include "services/placer/design/lay_group.h"

namespace diorama::placer {

// Lays a rug under or before what it goes with, or else on the open floor. A fitted one is made to
// measure. It may stay unplaced.
void LayRug(Job& job, int piece);

}  // namespace diorama::placer
