// A staging file of release 0.1.0 may define a terrain, where today a site's facts would.
#pragma once

#include "diorama/v1/brief.pb.h"

namespace diorama::expander {

// Gives the space the landscape and the things that say the same.
void WriteDefinedTerrain(const v1::Terrain& terrain, v1::SpaceBrief& space);

}  // namespace diorama::expander
