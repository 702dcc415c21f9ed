// Tufts, flowers and small stones. They thicken at the feet of things and beside ways and fences,
// and nothing collides with them.
#pragma once

#include "services/renderer/land/surroundings.h"

namespace diorama::renderer {

inline constexpr char kSward[] = "sward";

// Needs all else that is on the land, and is thinner the more corners that has.
PieceSet BuildSward(const Site& site);

// The same on the ground around the site, near the camera.
PieceSet BuildFarSward(const Surroundings& around, const Camera& camera);

}  // namespace diorama::renderer
