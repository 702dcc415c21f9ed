#pragma once

#include <string>
#include <vector>

#include "services/renderer/shell/floor_plan.h"
#include "services/renderer/stage.h"

namespace diorama::renderer {

// An upright box.
struct Collider {
  std::string of;  // An object's id, or "floor", "wall", "door" or "ceiling".
  glm::vec3 base;  // The centre of its lower face.
  float yaw = 0;   // Degrees.
  glm::vec3 size;
};

// Windows count as wall. Each doorway has a box of its own, which a game removes to open the door.
std::vector<Collider> ShellColliders(const FloorPlan& plan);

// What a walker could bump into: no rugs, and no small things that rest on others.
std::vector<Collider> FurnitureColliders(const Stage& furniture);

}  // namespace diorama::renderer
