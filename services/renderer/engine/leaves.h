// Takes the doors, drawers and lids off a mesh that is modelled shut.
#pragma once

#include <vector>

#include "common/mesh/mesh.h"

namespace diorama::renderer {

// All are in the frame of the whole.
struct Parted {
  Mesh body;
  std::vector<Mesh> leaves;  // One for each joint. Some may be empty.
};

// Cuts each leaf out along its box, closes the cuts, and hollows and lines the inside. A drawer
// gets its tray.
Parted CutLeaves(const Mesh& mesh);

// For a door of the building, whose leaves are parts of their own.
Parted UnhangLeaves(Mesh mesh);

}  // namespace diorama::renderer
