#pragma once

#include "common/mesh/mesh.h"

namespace diorama::assets {

// Knocks off an upper corner, puts some pieces askew, cracks any picture or pane, and puts out what
// glows. The box around it stays the same.
void Break(Mesh& mesh);

}  // namespace diorama::assets
