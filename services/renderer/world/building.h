#pragma once

#include <vector>

#include "services/renderer/world/estate.h"

namespace diorama::renderer {

// For each plot, the height at which each of its walls is cut.
using WallTops = std::vector<std::vector<float>>;

// Metres: a wall that is cut so hides little floor from a view from above.
inline constexpr float kLowWall = 0.9F;

// Floors, walls, windows, ceilings and paths, and a door in each doorway, in the world's frame.
// With `tops` there are no ceilings. A door that the story names has that name as its id, and
// any other "HERE:door:THERE". Its leaves have ":leaf:1" and ":leaf:2" after that.
Stage BuildBuilding(const Estate& estate, const WallTops* tops = nullptr);

// The same with no ceilings, and each wall again as a "low wall".
Stage BuildOpenBuilding(const Estate& estate);

}  // namespace diorama::renderer
