#pragma once

#include <string>

#include "common/mesh/mesh.h"
#include "services/assets/finish/finish.h"

namespace diorama::assets {

// The room's palette goes on the materials that have a role; then what was asked for goes on the
// main parts, and not on legs, handles, leaves or pictures; then wear goes on all. No triangle
// moves, and equal arguments give equal meshes.
void Repaint(const Finish& finish, Mesh& mesh);

// The words of kRoles that its materials have.
std::string RolesIn(const Mesh& mesh);

}  // namespace diorama::assets
