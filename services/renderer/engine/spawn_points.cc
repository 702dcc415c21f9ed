#include <algorithm>

#include "glm/geometric.hpp"
#include "services/renderer/engine/engine.h"

namespace diorama::renderer {
namespace {

// Metres.
constexpr float kInsideTheDoor = 0.6F;
constexpr float kLeastApart = 1.2F;
constexpr float kAmpleClearance = 0.6F;
constexpr int kMostOnOpenFloor = 16;

}  // namespace

std::vector<SpawnPoint> ChooseSpawnPoints(const Space& space,
                                          const std::vector<Foothold>& footholds,
                                          const v1::Pose* entrance) {
  std::vector<SpawnPoint> points;
  if (footholds.empty() || space.details().corridor()) return points;
  glm::vec3 middle(0);
  for (const Foothold& foothold : footholds)
    middle += foothold.at / static_cast<float>(footholds.size());

  // For each foothold, from the nearest point so far.
  std::vector<float> apart(footholds.size(), 1e4F);
  const auto add = [&](const SpawnPoint& point) {
    points.push_back(point);
    for (size_t i = 0; i < apart.size(); ++i)
      apart[i] = std::min(apart[i], glm::distance(footholds[i].at, point.at));
  };
  if (entrance != nullptr) {
    const glm::vec3 wanted(entrance->position().x(), entrance->position().y(),
                           entrance->position().z());
    const Foothold nearest = std::ranges::min(
        footholds, {}, [&](const Foothold& f) { return glm::distance(f.at, wanted); });
    add({nearest.at, static_cast<float>(entrance->yaw()), true});
  }
  for (const WallFace& wall : space.plan.walls) {
    for (const Hole& door : wall.holes) {
      if (!door.door) continue;
      const glm::vec3 wanted = space.origin + wall.At(door.middle(), 0, kInsideTheDoor);
      const Foothold nearest = std::ranges::min(
          footholds, {}, [&](const Foothold& f) { return glm::distance(f.at, wanted); });
      add({nearest.at, YawOf(wall.inward()), true});
    }
  }
  for (int count = 0; count < kMostOnOpenFloor; ++count) {
    const Foothold* best = nullptr;
    float best_merit = 0;
    for (size_t i = 0; i < apart.size(); ++i) {
      const float merit = apart[i] * std::min(footholds[i].clearance, kAmpleClearance);
      if (apart[i] < kLeastApart || merit <= best_merit) continue;
      best = &footholds[i];
      best_merit = merit;
    }
    if (best == nullptr) break;
    add({best->at, YawOf(Level(middle - best->at))});
  }
  return points;
}

}  // namespace diorama::renderer
