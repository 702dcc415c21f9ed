#pragma once

#include <span>

#include "services/placer/design/designer.h"

namespace diorama::placer {

// A round starts many layouts with the major furniture alone, fills in the best few in several
// ways, and dresses the best of those. More rounds follow while something is lost that another
// floor plan might keep. Each stage has its own seeded draws and keeps exactly its best, so the
// result does not depend on `threads`. The score's `restart` is the start that it grew from.
Solution SearchInStages(const Commission& task, std::span<const RoomChoice* const> rooms,
                        int threads);

}  // namespace diorama::placer
