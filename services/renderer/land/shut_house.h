// A building that nobody enters. With no rooms to suit, its doors and windows suit its outside.
#pragma once

#include "services/renderer/shell/parts.h"

namespace diorama::renderer {

// Its palettes must have been made. It changes them, and the holes in its walls.
void BuildShutHouse(Site& house, Time time, const PieceSink& sink);

}  // namespace diorama::renderer
