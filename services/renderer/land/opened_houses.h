// Buildings that are entered, as an overview shows them: cut through the ground floor.
#pragma once

#include "services/renderer/land/land.h"

namespace diorama::renderer {

bool HasEnteredHouse(const Land& land);

// Their ground floors, with low walls and no ceilings.
void BuildOpenedHouses(const Site& site, const PieceSink& sink);

// Whether a piece of the land, or a thing, is above that cut or hangs on a wall that is gone.
bool IsAboveTheCut(const Piece& piece);

}  // namespace diorama::renderer
