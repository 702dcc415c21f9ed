// A lone room with sealed windows is a vehicle.
#pragma once

#include "services/renderer/site.h"

namespace diorama::renderer {

// The longest wall that is all one pane, or null.
const WallFace* WindscreenOf(const FloorPlan& plan);

// Whether it has a windscreen, and is too low to be anything else.
bool IsCar(const FloorPlan& plan);

// Its skirt and wheels, a car's bonnet and raked pillars, or an aircraft's nose.
Mesh BuildRunningGear(const Space& space);

}  // namespace diorama::renderer
