#pragma once

#include <string>
#include <vector>

#include "diorama/v1/layout.pb.h"

namespace diorama::placer {

// Judges a layout as solid boxes, sharing no code with the placer: collisions, bounds, support,
// doorways and structure, and with `walk`, whether a walker gets from the first door to the rest,
// onto every level and to each thing.
std::vector<std::string> FaultsOf(const v1::Layout& layout, bool walk);

}  // namespace diorama::placer
