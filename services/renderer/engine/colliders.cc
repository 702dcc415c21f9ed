#include <algorithm>

#include "services/renderer/engine/engine.h"

namespace diorama::renderer {
namespace {

constexpr float kSmallThing = 0.4F;  // Metres.

void AddSpace(const Space& space, std::vector<Collider>& colliders) {
  const FloorPlan& plan = space.plan;
  const auto add = [&](const char* of, const Bounds& box) {
    const glm::vec3 base(box.centre().x, box.low.y, box.centre().z);
    colliders.push_back(
        {.of = of, .space = &space, .base = space.origin + base, .size = box.size()});
  };
  for (const Rect& floor : plan.floor) {
    add("floor", Bounds::Over(floor, -kSlab, 0));
    if (!space.outdoors()) add("ceiling", Bounds::Over(floor, plan.height, plan.height + kSlab));
  }
  for (const WallFace& wall : plan.walls) {
    const auto stretch = [&](const char* of, float start, float end, float bottom, float top) {
      if (end <= start || top <= bottom) return;
      if (wall.along.x == 0 || wall.along.y == 0) {
        add(of, Bounds::Between(wall.At(start, bottom, 0), wall.At(end, top, -plan.thickness)));
        return;
      }
      colliders.push_back(
          {.of = of,
           .space = &space,
           .base = space.origin + wall.At((start + end) / 2, bottom, -plan.thickness / 2),
           .yaw = YawOf(wall.inward()),
           .size = {end - start, top - bottom, plan.thickness}});
    };
    std::vector<Hole> doors = wall.holes;
    std::erase_if(doors, [](const Hole& hole) { return !hole.door; });
    std::ranges::stable_sort(doors, {}, &Hole::start);
    float done = 0;
    for (const Hole& door : doors) {
      stretch("wall", done, door.start, 0, plan.height);
      stretch("wall", door.start, door.end, door.top, plan.height);
      done = door.end;
      if (door.connected) {
        // Where it reaches a corner, as at a corridor's end, that corner is its jamb.
        for (const float x : {door.start - plan.thickness, door.end}) {
          const float middle = x + plan.thickness / 2;
          const bool is_corner = (middle < 0 || middle > wall.length) &&
                                 !OnFloor(plan, Level(wall.At(middle, 0, -plan.thickness / 2)));
          if (is_corner) stretch("wall", x, x + plan.thickness, 0, plan.height);
        }
        continue;
      }
      stretch("door", door.start, door.end, 0, door.top);
      stretch("floor", door.start, door.end, -kSlab, 0);
    }
    stretch("wall", done, wall.length, 0, plan.height);
  }
  for (const Doorway& doorway : space.doorways) {
    const Bounds way = doorway.Between(0, doorway.way.high.y).Moved(-space.origin);
    if (doorway.is_recess) {
      add("wall", {way.low, {way.high.x, plan.height, way.high.z}});
      continue;
    }
    add("floor", doorway.Between(-kSlab, 0).Moved(-space.origin));
    if (!doorway.has_leaf) continue;
    add("door", way);
    colliders.back().door = doorway.frame.id;
  }
}

}  // namespace

std::vector<Collider> ThingColliders(const PieceSet& things) {
  std::vector<Bounds> bounds;
  for (const Mesh& mesh : things.meshes) bounds.push_back(BoundsOf(mesh));
  std::vector<Collider> colliders;
  for (const Piece& piece : things.pieces) {
    const Bounds& own = bounds[piece.mesh];
    const glm::vec3 size = own.size() * piece.scale;
    const bool is_small = std::max({size.x, size.y, size.z}) < kSmallThing;
    const bool is_rug = ToMm(size.y) <= kRugHeight;
    if (piece.kind == Kind::kCharacter || (piece.support == "floor" ? is_rug : is_small)) continue;
    const glm::vec3 base = InSite(piece, {own.centre().x, own.low.y, own.centre().z});
    colliders.push_back({piece.id, piece.space, base, piece.yaw, size, piece.portable});
  }
  return colliders;
}

std::vector<Collider> SiteColliders(const Site& site) {
  std::vector<Collider> colliders;
  for (const Space& space : site.spaces) AddSpace(space, colliders);
  std::ranges::move(ThingColliders(site.things), std::back_inserter(colliders));
  return colliders;
}

}  // namespace diorama::renderer
