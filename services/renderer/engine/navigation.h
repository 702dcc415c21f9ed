#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "services/renderer/engine/colliders.h"

namespace diorama::renderer {

// A place where an agent can stand.
struct Foothold {
  glm::vec2 at;     // x and z.
  float clearance;  // Metres that it could step in any direction.
};

struct Navigation {
  MeshPart surface;                 // Level triangles at y = 0. Empty if no agent fits anywhere.
  std::vector<Foothold> footholds;  // A lattice over it, inside the walls.
};

// Where the centre of an agent of `radius` can get to from a door, the doorways included; with no
// door that it fits through, the largest such area. Built with Recast.
absl::StatusOr<Navigation> Navigate(const FloorPlan& plan, const std::vector<Collider>& furniture,
                                    float radius);

}  // namespace diorama::renderer
