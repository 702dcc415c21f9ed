// What a game engine may want of open ground.
#pragma once

#include <vector>

#include "services/renderer/engine/engine.h"
#include "services/renderer/land/land.h"

namespace diorama::renderer {

// Whether a walker may stand on the piece, where it is not too steep.
bool IsWalkedOn(const Piece& piece);

// The bare triangles of the terrain, and of its floors, steps and bridges, in the site's frame.
Mesh GroundCollider(const Land& land);

// Boxes for fences and for the buildings that are not entered.
std::vector<Collider> LandColliders(const Land& land);

// Boxes, in the mesh's frame, around what of it is lower than a walker's head: a tree's trunk, or
// each post of an arch. They reach to its top.
std::vector<Bounds> StandingParts(const Mesh& mesh);

}  // namespace diorama::renderer
