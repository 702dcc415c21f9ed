// Doors and windows. In their frame the origin is on the floor, in the middle of the opening, on
// the wall's inner face; +Z points into the room.
#pragma once

#include <array>
#include <string_view>

#include "services/renderer/shell/floor_plan.h"
#include "services/renderer/shell/palette.h"

namespace diorama::renderer {

// Metres that anything on a wall may stand proud of it, since furniture stands flush with the wall.
inline constexpr float kProud = 0.008F;

// Where the wall is `cut` below the door's top, only the threshold and the frame's feet are left.
Mesh BuildDoor(const Opening& opening, float thickness, std::string_view style,
               const Palette& palette, float cut);

// One of a pair of leaves. Its mesh has its hinge at the origin.
struct HingedLeaf {
  Mesh mesh;
  glm::vec3 hinge;
};

// A whole door in parts that can move.
struct HungDoor {
  Mesh frame;
  std::array<HingedLeaf, 2> leaves;  // The first is on the side of -X.
};

HungDoor BuildHungDoor(const Opening& opening, float thickness, std::string_view style,
                       const Palette& palette);

// `view`, if not null, takes the place of clear glass.
Mesh BuildWindow(const Opening& opening, float thickness, std::string_view style,
                 const Palette& palette, const Texture* view);

// Metres of casing on the wall around an opening.
inline constexpr float kCasing = 0.055F;

}  // namespace diorama::renderer
