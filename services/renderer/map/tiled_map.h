#pragma once

#include <map>
#include <string>

#include "common/mesh/image.h"
#include "common/mesh/textures.h"
#include "services/renderer/site.h"

namespace diorama::renderer {

// A map in Tiled's JSON format, "world.tmj", and the images that it names, each by its path.
std::map<std::string, std::string> WriteTiledMap(const Site& site, int threads);

// Flat pictures from straight above, for a 2D map. North is up.

// A mesh on a clear ground. It fills the picture, with its front at the bottom.
Image DrawSprite(const Mesh& mesh, float pixels_per_metre);

// One repeat of a texture, `side` pixels square.
Image DrawSwatch(const Texture& texture, int side);

}  // namespace diorama::renderer
