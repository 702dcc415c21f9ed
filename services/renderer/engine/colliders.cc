#include "services/renderer/engine/colliders.h"

#include <algorithm>

#include "services/renderer/shell/shell.h"

namespace diorama::renderer {
namespace {

// Metres.
constexpr float kRugHeight = 0.02F;
constexpr float kSmallThing = 0.4F;

Collider Between(const char* of, glm::vec3 corner, glm::vec3 opposite) {
  Bounds bounds;
  bounds.Add(corner);
  bounds.Add(opposite);
  const glm::vec3 centre = (bounds.low + bounds.high) / 2.0F;
  return {.of = of, .base = {centre.x, bounds.low.y, centre.z}, .size = bounds.size()};
}

void AddWall(const FloorPlan& plan, const Wall& wall, std::vector<Collider>& colliders) {
  const auto add = [&](const char* of, float start, float end, float bottom, float top) {
    if (end <= start || top <= bottom) return;
    colliders.push_back(Between(of, wall.At(start, bottom, 0), wall.At(end, top, -plan.thickness)));
  };
  std::vector<Opening> doors = wall.openings;
  std::erase_if(doors, [](const Opening& opening) { return !opening.door; });
  std::ranges::stable_sort(doors, {}, &Opening::start);
  float done = 0;
  for (const Opening& door : doors) {
    add("wall", done, door.start, 0, plan.height);
    add("wall", door.start, door.end, door.top, plan.height);
    add("door", door.start, door.end, 0, door.top);
    add("floor", door.start, door.end, -kSlab, 0);
    done = std::max(done, door.end);
  }
  add("wall", done, wall.length, 0, plan.height);
}

}  // namespace

std::vector<Collider> ShellColliders(const FloorPlan& plan) {
  std::vector<Collider> colliders;
  for (const auto& [low, high] : FloorRectangles(plan)) {
    colliders.push_back(Between("floor", {low.x, -kSlab, low.y}, {high.x, 0, high.y}));
    colliders.push_back(
        Between("ceiling", {low.x, plan.height, low.y}, {high.x, plan.height + kSlab, high.y}));
  }
  for (const Wall& wall : plan.walls) AddWall(plan, wall, colliders);
  return colliders;
}

std::vector<Collider> FurnitureColliders(const Stage& furniture) {
  std::vector<Bounds> bounds;
  for (const Mesh& mesh : furniture.meshes) bounds.push_back(BoundsOf(mesh));
  std::vector<Collider> colliders;
  for (const Piece& piece : furniture.pieces) {
    const Bounds& own = bounds[piece.mesh];
    const glm::vec3 size = own.size() * piece.scale;
    const bool is_small = std::max({size.x, size.y, size.z}) < kSmallThing;
    if (piece.support == "floor" ? size.y <= kRugHeight : is_small) continue;
    const glm::vec3 centre = (own.low + own.high) / 2.0F;
    colliders.push_back(
        {piece.id, InRoom(piece, {centre.x, own.low.y, centre.z}), piece.yaw, size});
  }
  return colliders;
}

}  // namespace diorama::renderer
