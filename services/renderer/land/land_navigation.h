// The steps of Navigate that only open ground needs.
#pragma once

#include "services/renderer/land/land.h"

class rcContext;
struct rcCompactHeightfield;
struct rcContourSet;
struct rcHeightfield;

namespace diorama::renderer {

// Adds all that is built on the land to Recast's field. What can be walked on has `area`. Surfaces
// that are within `climb` layers of each other are one.
bool RasterizeLand(const Land& land, uint8_t area, int climb, rcContext& context,
                   rcHeightfield& field);

// Triangles within the contours that follow the ground's slopes, and share their corners.
bool TriangulateSlopes(const rcContourSet& contours, const rcCompactHeightfield& cells,
                       rcContext& context, MeshPart& surface);

}  // namespace diorama::renderer
