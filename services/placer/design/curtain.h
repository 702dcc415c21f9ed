#pragma once

#include "services/placer/design/site.h"

namespace diorama::placer {

// A curtain is made to its window's width, and ends above whatever stands beneath it.
bool HangCurtain(Site& site, int piece, const Opening& window);

}  // namespace diorama::placer
