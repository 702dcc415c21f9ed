#pragma once

#include "services/placer/design/lay_group.h"

namespace diorama::placer {

// Stands joining things flush along a wall and around its corner: counters with sink and stove. The
// most numerous kind fills in between the others, and tall ones go at the ends. Those that find no
// room stay unplaced.
void LayRun(Job& job, const std::vector<Group>& groups);

}  // namespace diorama::placer
