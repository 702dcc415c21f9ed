#pragma once

#include <vector>

#include "services/renderer/engine/navigation.h"

namespace diorama::renderer {

struct SpawnPoint {
  glm::vec2 at;   // x and z.
  float yaw = 0;  // Degrees: into the room.
  bool is_entrance = false;
};

// One inside each door, and then others in open floor, far from each other.
std::vector<SpawnPoint> ChooseSpawnPoints(const FloorPlan& plan,
                                          const std::vector<Foothold>& footholds);

}  // namespace diorama::renderer
