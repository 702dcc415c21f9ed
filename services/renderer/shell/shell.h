// A site with nothing in it: floors, walls, windows, and a door in each doorway.
#pragma once

#include <functional>

#include "services/renderer/site.h"

namespace diorama::renderer {

// Metres: a wall that is cut so hides little floor from a view from above.
inline constexpr float kLowWall = 0.9F;

// With no ceilings, and each wall cut at `top`, if it is higher. Clear windows show `view`, if any.
PieceSet BuildCutBuilding(const Site& site,
                          const std::function<float(const Space&, size_t wall)>& top,
                          const Texture* view = nullptr);

// With a ceiling on each space that is indoors.
PieceSet BuildWholeBuilding(const Site& site);

// With no ceilings, and each wall again as a "low wall".
PieceSet BuildOpenBuilding(const Site& site);

}  // namespace diorama::renderer
