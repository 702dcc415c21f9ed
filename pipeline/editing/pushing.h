#pragma once

#include "pipeline/editing/scene_index.h"

namespace diorama::pipeline::editing {

// Slides each unpinned thing that is in the way of `moved` clear by the shortest way, with its load
// and with whatever it meets. One that cannot get clear within `farthest` metres stays where it is.
void PushAside(v1::Scene& scene, const Ids& moved, double farthest);

}  // namespace diorama::pipeline::editing
