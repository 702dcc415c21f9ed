// Flat pictures from straight above, for a 2D map. North is up.
#pragma once

#include "common/mesh/image.h"
#include "common/mesh/textures.h"

namespace diorama::renderer {

// A mesh on a clear ground. It fills the picture, with its front at the bottom.
Image DrawSprite(const Mesh& mesh, float pixels_per_metre);

// One repeat of a texture, `side` pixels square.
Image DrawSwatch(const Texture& texture, int side);

}  // namespace diorama::renderer
