// Open ground as the tiles of a 2D map.
#pragma once

#include <deque>

#include "services/renderer/land/way_parts.h"

namespace diorama::renderer {

// For each tile, row after row. A null one is empty.
struct LandTiles {
  std::vector<const Texture*> floors;
  std::vector<const Texture*> waters;
  std::vector<const Texture*> walls;  // Fences, buildings that are shut, and what is too steep.
  std::vector<int> centimetres;       // The height that a walker has there.

  TextureStore laid;
  std::deque<Texture> others;
};

// `corner` is the map's north-west one, and `tile` in metres.
LandTiles TilesOf(const Land& land, glm::vec2 corner, float tile, glm::ivec2 size);

}  // namespace diorama::renderer
