#pragma once

#include <vector>

#include "services/placer/design/designer.h"

namespace diorama::placer {

struct Sizing {
  int rung = 0;
  std::vector<int> unmet;  // The asked links that no trial could keep along with the rest.
};

// The lowest rung of the ladder on which a quick trial finds room for the furniture. It is never
// the last of several. The result does not depend on `threads`.
Sizing SizeRoom(const Commission& task, int threads);

}  // namespace diorama::placer
