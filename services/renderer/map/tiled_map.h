#pragma once

#include <map>
#include <string>

#include "services/renderer/site.h"

namespace diorama::renderer {

// A map in Tiled's JSON format, "world.tmj", and the images that it names, each by its path.
std::map<std::string, std::string> WriteTiledMap(const Site& site, int threads);

}  // namespace diorama::renderer
