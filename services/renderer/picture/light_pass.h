#pragma once

#include "services/renderer/picture/shot.h"

namespace diorama::renderer {

// The light at each point, from a few rays each: more where it has few like neighbours to share
// with, and in the soft edges of shadows. It is grainy until it is smoothed.
Grid<Light> MeasureLight(const Shot& shot, const Grid<Point>& points);

// Averages light along surfaces, and not across their edges: a separable cross-bilateral filter.
void SmoothLight(const Shot& shot, const Grid<Point>& points, Grid<Light>& light);

}  // namespace diorama::renderer
