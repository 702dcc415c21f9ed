#pragma once

#include <string>

#include "services/renderer/world/estate.h"

namespace diorama::renderer {

// The whole world, with its nodes marked as a room's are. Characters have the kind "character", and
// the trees or rocks that close off an outdoor place the kind "wall".
std::string WriteWorldGlb(const Estate& estate);

// The building alone, for a game that sets out the models itself.
std::string WriteBuildingGlb(const Estate& estate);

}  // namespace diorama::renderer
