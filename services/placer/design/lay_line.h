#pragma once

#include "services/placer/design/lay_group.h"

namespace diorama::placer {

// Spaces like groups evenly along the walls: beds in a ward. Those that find no room stay unplaced.
void LayLine(Job& job, const std::vector<Group>& groups);

}  // namespace diorama::placer
