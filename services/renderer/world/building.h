#pragma once

#include <vector>

#include "services/renderer/world/estate.h"

namespace diorama::renderer {

// For each plot, the height at which each of its walls is cut.
using WallTops = std::vector<std::vector<float>>;

// Floors, walls, windows, ceilings and paths, and a door in each doorway, in the world's frame.
// With `tops` there are no ceilings. A door that the story names has that name as its id.
Stage BuildBuilding(const Estate& estate, const WallTops* tops = nullptr);

}  // namespace diorama::renderer
