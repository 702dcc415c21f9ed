#pragma once

#include "services/placer/design/lay_group.h"

namespace diorama::placer {

// Lays like groups on open floor as a grid, as rows that face a focus, or as aisles of shelving.
// Those that find no room stay unplaced.
void LayGrid(Job& job, const std::vector<Group>& groups);

}  // namespace diorama::placer
