// The plan of a building that nobody enters: one room on each storey, a front door and windows.
#pragma once

#include "services/placer/floor_plan/plan.h"

namespace diorama::placer::floor_plan {

// `plan` has one space for each storey, from the ground up. `size` is within its outer walls.
void DrawShell(Footprint footprint, Point size, Plan& plan);

}  // namespace diorama::placer::floor_plan
