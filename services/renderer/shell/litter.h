#pragma once

#include "services/renderer/site.h"

namespace diorama::renderer {

// Adds to a space's `floor` the flat scraps that its condition leaves there, if any: papers or
// straw, shards, leaves and fallen plaster. They are thinner than a rug.
void AddLitter(const Site& site, const Space& space, Mesh& floor);

}  // namespace diorama::renderer
