#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "pipeline/world/footprint.h"
#include "pipeline/world/workshop.h"

namespace diorama::pipeline {

// Gives an area the terrain's ground and edge. That is all that a corridor gets.
void LayGround(const v1::Terrain& terrain, v1::Area& area);

// Adds paths from its doorways to the middle, a border with gaps for them, and scatter that a
// walker can get around. `doorways` are in the area's frame. The scene keeps its models.
absl::Status Landscape(const Workshop& workshop, const v1::Terrain& terrain,
                       const std::vector<Point>& doorways, uint32_t seed, v1::Area& area);

}  // namespace diorama::pipeline
