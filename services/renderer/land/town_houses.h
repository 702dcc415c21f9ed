// The buildings of a town around a site. Each design is one mesh, with its front toward +Z.
#pragma once

#include <string_view>
#include <vector>

#include "services/renderer/land/land.h"

namespace diorama::renderer {

enum class Quarter { kSuburb, kHighStreet, kMudTown, kCity, kTowers };

struct TownHouse {
  Mesh mesh;
  glm::vec2 half{0.0F};  // Of its walls, in metres.
};

// Towers are in order from the lowest up.
std::vector<TownHouse> DesignHouses(Quarter quarter, const Land& land, std::string_view font);

}  // namespace diorama::renderer
