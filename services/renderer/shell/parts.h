// The parts of a building beside its walls. In the frame of a door or window, the origin is on the
// floor, in the middle of the opening, on the wall's inner face; +Z points into the room.
#pragma once

#include <string_view>

#include "services/renderer/site.h"

namespace diorama::renderer {

// Metres that anything on a wall may stand proud of it, since furniture stands flush with the wall.
inline constexpr float kProud = 0.008F;
inline constexpr float kCasing = 0.055F;  // Metres of casing on the wall around an opening.
inline constexpr float kFilm = 0.001F;    // Metres between faces that would lie in one plane.

// In the space's frame, with its paths, the sills of its doorways and the marks of its passages.
Mesh BuildFloor(const Space& space, std::string_view font);

// Where the wall is `cut` below the door's top, only the threshold and the frame's feet are left.
Mesh BuildDoor(const Hole& opening, float thickness, const Palette& palette, float cut);

// A door in parts that can move: a frame, and leaves with their hinges as their origins. These have
// ":leaf:1" (on the side of -X) and ":leaf:2" after its id.
void HangDoor(const Doorway& doorway, PieceSet& building);

// `view`, if not null, takes the place of clear glass.
Mesh BuildWindow(const Hole& opening, float thickness, const Palette& palette, const Texture* view);

}  // namespace diorama::renderer
