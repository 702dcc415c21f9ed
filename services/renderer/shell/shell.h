// A site with nothing in it: floors, walls, stairs, ceilings, windows, doors and the outside.
#pragma once

#include <limits>

#include "services/renderer/site.h"

namespace diorama::renderer {

// Metres: a wall that is cut so hides little floor from a view from above.
inline constexpr float kLowWall = 0.9F;
inline constexpr float kUncut = std::numeric_limits<float>::max();

// How a space is opened to a view from above.
struct Cut {
  std::vector<float> tops;  // Of each wall.
  glm::vec3 to_viewer{0, 1, 0};
  const Texture* view = nullptr;  // What clear windows show, if anything.
  bool keeps_far_ceiling = true;
  bool keeps_doors = false;  // Those of connections stand whole in a low wall.
};

// Whether a gallery or a column is so near the viewer that it would hide the room.
bool IsInFront(const FloorPlan& plan, const Feature& feature, glm::vec3 to_viewer);

// Without what would hide the floor, and with the stairs that come up into it.
void BuildCutSpace(const Site& site, const Space& space, const Cut& cut, const PieceSink& sink);

// The outer skin of a building's storey, and what lies between its rooms, to `top` over its floor.
void BuildCutSkin(const Site& site, const Storey& storey, float top, const PieceSink& sink);

// What can be seen of a building from outside, with `view` in its windows and its sign blank.
void BuildOutsideView(const Site& site, const Texture& view, const PieceSink& sink);

void BuildWholeBuilding(const Site& site, const PieceSink& sink);

// Each room's walls again, with the category "low wall".
void BuildLowWalls(const Site& site, const PieceSink& sink);

}  // namespace diorama::renderer
