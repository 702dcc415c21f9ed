#include <algorithm>
#include <cmath>

#include "common/space/stairs.h"
#include "glm/geometric.hpp"
#include "services/renderer/engine/engine.h"
#include "services/renderer/land/land_engine.h"
#include "services/renderer/land/own_land.h"

namespace diorama::renderer {
namespace {

// Metres.
constexpr float kSmallThing = 0.4F;
constexpr float kRail = 0.06F;  // Its thickness.
constexpr float kTread = 0.2F;
constexpr Mm kCeilingStrip = 500;  // A ceiling that is not flat is stepped in strips so wide.

std::vector<Rect> Without(const std::vector<Rect>& rects, const Rect& hole) {
  std::vector<Rect> rest;
  for (const Rect& r : rects) {
    const Rect in = Intersection(r, hole);
    if (in.empty()) {
      rest.push_back(r);
      continue;
    }
    rest.insert(rest.end(), {{r.x0, r.z0, r.x1, in.z0},
                             {r.x0, in.z1, r.x1, r.z1},
                             {r.x0, in.z0, in.x0, in.z1},
                             {in.x1, in.z0, r.x1, in.z1}});
  }
  std::erase_if(rest, [](const Rect& r) { return r.empty(); });
  return rest;
}

void AddBox(const Space& space, const char* of, const Bounds& box,
            std::vector<Collider>& colliders) {
  const glm::vec3 base(box.centre().x, box.low.y, box.centre().z);
  colliders.push_back({.of = of, .space = &space, .base = space.origin + base, .size = box.size()});
}

// A box along a line on the floor, `y` up.
void AddBar(const Space& space, const char* of, const Segment& line, float width, float y,
            float height, std::vector<Collider>& colliders) {
  const glm::vec2 middle = (line[0] + line[1]) / 2.0F;
  colliders.push_back({.of = of,
                       .space = &space,
                       .base = space.origin + glm::vec3(middle.x, y, middle.y),
                       .yaw = YawOf(line[1] - line[0]),
                       .size = {width, height, glm::distance(line[0], line[1])}});
}

// Along those edges of `region` that are in the open room.
void AddRails(const Space& space, const Region& region, float y, std::vector<Collider>& colliders) {
  const Region open = space.plan.region.Grown(-kRail) - StairEnds(space.plan).Grown(kRail / 2);
  for (const auto& [from, to] : region.Edges()) {
    for (const Segment& rail : open.Clip(from, to)) {
      AddBar(space, "wall", rail, kRail, y, Metres(kRailing), colliders);
    }
  }
}

void AddFloorAndCeiling(const Space& space, std::vector<Collider>& colliders) {
  const FloorPlan& plan = space.plan;
  std::vector<Rect> floors = plan.floor;
  std::vector<Rect> ceilings = plan.floor;
  for (const Stairs& stairs : plan.stairs) {
    if (ArrivesFromBelow(plan, stairs)) floors = Without(floors, stairs.area);
    if (LeavesUpward(plan, stairs)) ceilings = Without(ceilings, stairs.area);
  }
  for (const Feature& feature : plan.features) {
    if (feature.height < 0) floors = Without(floors, feature.area);
  }
  for (const Rect& floor : floors)
    AddBox(space, "floor", Bounds::Over(floor, -kSlab, 0), colliders);
  for (const Rect& whole : ceilings) {
    const bool is_flat = plan.ceiling.shape == Ceiling::Shape::kFlat;
    const Rect across = Turned(whole, -plan.ceiling.turn);
    const Mm step = is_flat ? across.depth() : kCeilingStrip;
    for (Mm z = across.z0; z < across.z1; z += step) {
      const Rect strip =
          Turned(Rect{across.x0, z, across.x1, std::min(z + step, across.z1)}, plan.ceiling.turn);
      const float lowest = is_flat ? plan.height : plan.CeilingAt(InMetres(strip.centre()));
      AddBox(space, "ceiling", Bounds::Over(strip, lowest, plan.height + kSlab), colliders);
    }
  }
}

void AddStructure(const Site& site, const Space& space, std::vector<Collider>& colliders) {
  const FloorPlan& plan = space.plan;
  for (const Feature& feature : plan.features) {
    const float top = Metres(feature.height);
    if (feature.kind == Feature::Kind::kColumn) {
      AddBox(space, "wall", Bounds::Over(feature.area, 0, plan.height), colliders);
      continue;
    }
    const bool is_gallery = feature.kind == Feature::Kind::kGallery;
    const float bottom = is_gallery ? top - Metres(kGalleryFloor) : std::min(top - kSlab, 0.0F);
    AddBox(space, "floor", Bounds::Over(feature.area, bottom, top), colliders);
    if (is_gallery) AddRails(space, RegionOf(plan, feature), top, colliders);
    if (top >= 0) continue;
    for (const Segment& side : Region::Of(feature.area).Grown(kRail / 2).Edges()) {
      AddBar(space, "wall", side, kRail, top, -top, colliders);
    }
  }
  for (const Stairs& stairs : plan.stairs) {
    if (ArrivesFromBelow(plan, stairs)) AddRails(space, Region::Of(stairs.area), 0, colliders);
    if (!site.Builds(space, stairs)) continue;
    for (const auto& [corners, top, walked] : TreadsOf(stairs)) {
      if (corners.size() == 4) {
        const Rect tread = Rect::Between(corners[0], corners[2]);
        AddBox(space, "stairs", Bounds::Over(tread, Metres(top) - kTread, Metres(top)), colliders);
        continue;
      }
      // A wedge of spiral stairs, as wide all along as it is where one walks.
      const glm::vec2 post = InMetres(stairs.area.centre());
      const float radius = Metres(std::min(stairs.area.width(), stairs.area.depth())) / 2;
      const glm::vec2 out = InMetres(walked) - post;
      const float width = 2 * Region::Of(corners).Area() * glm::length(out) / (radius * radius);
      AddBar(space, "stairs", {post, post + glm::normalize(out) * radius}, width,
             Metres(top) - kTread, kTread, colliders);
    }
  }
}

void AddWalls(const Space& space, std::vector<Collider>& colliders) {
  const FloorPlan& plan = space.plan;
  const auto add = [&](const char* of, const Bounds& box) { AddBox(space, of, box, colliders); };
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
}

void AddDoorways(const Space& space, std::vector<Collider>& colliders) {
  for (const Doorway& doorway : space.doorways) {
    const auto fill = [&](const char* of, float bottom, float top) {
      if (std::fmod(doorway.frame.yaw, 90.0F) == 0) {
        return AddBox(space, of, doorway.Between(bottom, top).Moved(-space.origin), colliders);
      }
      const auto end = [&](float z) {
        return Level(InSite(doorway.frame, {0, 0, z}) - space.origin);
      };
      AddBar(space, of, {end(doorway.way.low.z), end(doorway.way.high.z)}, doorway.way.size().x,
             bottom, top - bottom, colliders);
    };
    if (doorway.is_recess) {
      fill("wall", 0, space.plan.height);
      continue;
    }
    fill("floor", -kSlab, 0);
    if (!doorway.has_leaf) continue;
    fill("door", 0, doorway.way.high.y);
    colliders.back().door = doorway.frame.id;
  }
}

}  // namespace

Region StairEnds(const FloorPlan& plan) {
  Region ends;
  for (const Stairs& stairs : plan.stairs) {
    if (stairs.base >= 0) ends = ends | Region::Of(FootOf(stairs));
    if (!LeavesUpward(plan, stairs)) ends = ends | Region::Of(HeadOf(stairs));
  }
  return ends;
}

std::vector<Collider> ThingColliders(const PieceSet& things) {
  std::vector<Bounds> bounds;
  for (const Mesh& mesh : things.meshes) bounds.push_back(BoundsOf(mesh));
  std::map<int, std::vector<Bounds>> standing;
  std::vector<Collider> colliders;
  for (const Piece& piece : things.pieces) {
    if (piece.soft) continue;
    const Bounds& own = bounds[piece.mesh];
    const glm::vec3 size = own.size() * piece.scale;
    const bool is_small = std::max({size.x, size.y, size.z}) < kSmallThing;
    const bool is_rug = ToMm(size.y) <= kRugHeight;
    if (piece.kind == Kind::kCharacter || (piece.support == "floor" ? is_rug : is_small)) continue;
    const auto add = [&](const Bounds& box) {
      const glm::vec3 base = InSite(piece, {box.centre().x, box.low.y, box.centre().z});
      colliders.push_back(
          {piece.id, piece.space, base, piece.yaw, box.size() * piece.scale, piece.portable});
    };
    if (!piece.space->is_open() || (piece.support != "floor" && piece.support != "terrain")) {
      add(own);
      continue;
    }
    const auto [parts, is_new] = standing.try_emplace(piece.mesh);
    if (is_new) parts->second = StandingParts(things.meshes[piece.mesh]);
    std::ranges::for_each(parts->second, add);
  }
  return colliders;
}

std::vector<Collider> SiteColliders(const Site& site) {
  std::vector<Collider> colliders;
  for (const Land* land : LandsOf(site))
    std::ranges::move(LandColliders(*land), std::back_inserter(colliders));
  for (const Space& space : site.spaces) {
    if (!space.is_open()) {
      AddFloorAndCeiling(space, colliders);
      AddWalls(space, colliders);
    }
    AddDoorways(space, colliders);
    AddStructure(site, space, colliders);
  }
  std::ranges::move(ThingColliders(site.things), std::back_inserter(colliders));
  return colliders;
}

}  // namespace diorama::renderer
