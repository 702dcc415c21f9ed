#include "services/renderer/shell/floor_plan.h"

#include "common/space/cover.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "glm/trigonometric.hpp"

namespace diorama::renderer {
namespace {

constexpr Mm kWallThickness = 140;  // A plastered partition.
constexpr int kRoundSides = 32;     // Of a round feature or opening.

// Two walls that stand back to back share the space between them.
float ThicknessOf(const std::vector<Wall>& walls) {
  Mm least = 2 * kWallThickness;
  for (const Wall& a : walls) {
    for (const Wall& b : walls) {
      if (b.frame.turn != (a.frame.turn ^ 2) || a.frame.tilt != 0 || b.frame.tilt != 0 ||
          a.frame.ToLocal(b.frame.at).z >= 0) {
        continue;
      }
      const Rect between = Intersection(a.line, b.line);
      least = std::min(least, -std::min(between.width(), between.depth()));
    }
  }
  return Metres(least) / 2;
}

void AddHole(const OpeningPlan& opening, bool door, Mm ceiling, const Wall& from, WallFace& wall) {
  const float width = Metres(opening.width);
  const Mm end = opening.offset + opening.width;
  // An offset runs from the wall's low end, which may be its right-hand one.
  const float start = Metres(std::min(from.FromLowEnd(opening.offset), from.FromLowEnd(end)));
  wall.holes.push_back({.door = door,
                        .start = start,
                        .end = std::min(start + width, wall.length),
                        .bottom = Metres(opening.sill),
                        .top = Metres(std::min(opening.sill + opening.height, ceiling)),
                        .kind = opening.kind,
                        .to = opening.to});
}

}  // namespace

float YawOf(glm::vec2 way) {
  return static_cast<float>(glm::degrees(std::atan2(double{way.x}, double{way.y})));
}

float Hole::Springing() const {
  constexpr float kHighestArch = 0.3F;  // Of its height, so that a wide one leaves headroom.
  if (kind != OpeningPlan::Kind::kArch) return top;
  return top - std::min(width() / 2, kHighestArch * (top - bottom));
}

Region Hole::Shape() const {
  const float springing = Springing();
  if (kind == OpeningPlan::Kind::kPorthole && !door) {
    return Region::Ellipse({middle(), (bottom + top) / 2}, {width() / 2, (top - bottom) / 2},
                           kRoundSides / 2);
  }
  if (springing >= top) return Region::Box({start, bottom}, {end, top});
  Region arch = Region::Ellipse({middle(), springing}, {width() / 2, top - springing}, kRoundSides);
  arch.rings[0].resize(kRoundSides / 2 + 1);
  arch.rings[0].insert(arch.rings[0].end(), {{start, bottom}, {end, bottom}});
  return arch;
}

std::vector<WallFace> WallsAround(const Ring& ring) {
  std::vector<WallFace> walls;
  for (size_t i = 0; i < ring.size(); ++i) {
    const glm::vec2 run = ring[(i + 1) % ring.size()] - ring[i];
    walls.push_back({ring[i], run / glm::length(run), glm::length(run)});
  }
  for (size_t i = 0; i < walls.size(); ++i) {
    WallFace& wall = walls[i];
    WallFace& next = walls[(i + 1) % walls.size()];
    wall.turns[1] = next.turns[0] =
        std::atan2(glm::dot(next.along, wall.inward()), glm::dot(next.along, wall.along));
    if (std::abs(wall.turns[1]) < kGentleTurn && i + 1 < walls.size()) {
      next.run = wall.run + wall.length;
    }
  }
  return walls;
}

FloorPlan PlanOf(const Room& room) {
  const std::vector<Wall>& walls = room.walls();
  Ring corners;
  for (const Wall& wall : walls) corners.push_back(InMetres(wall.frame.at));
  FloorPlan plan{.outline = room.plan().Corners(),
                 .region = {{corners}},
                 .bounds = room.bounds(),
                 .walls = WallsAround(corners),
                 .height = Metres(room.height()),
                 .thickness = ThicknessOf(walls),
                 .ceiling = room.plan().ceiling,
                 .features = room.plan().features,
                 .stairs = room.plan().stairs};
  plan.floor = CoverInside(plan.outline);
  for (size_t i = 0; i < walls.size(); ++i) {
    for (const bool door : {true, false}) {
      for (const OpeningPlan& opening : door ? room.plan().doors : room.plan().windows) {
        if (opening.edge != walls[i].edge) continue;
        AddHole(opening, door, room.height(), walls[i], plan.walls[i]);
      }
    }
  }
  return plan;
}

Region RegionOf(const FloorPlan& plan, const Feature& feature) {
  const Bounds box = Bounds::Over(feature.area);
  return plan.region & (feature.round ? Region::Ellipse(Level(box.centre()),
                                                        Level(box.size()) / 2.0F, kRoundSides)
                                      : Region::Of(feature.area));
}

bool ArrivesFromBelow(const FloorPlan& plan, const Stairs& stairs) {
  return stairs.base < 0 && std::ranges::none_of(
                                plan.features,
                                [&](const Feature& sunken) {
                                  return sunken.height <= stairs.base + kTouch &&
                                         sunken.area.Overlaps(stairs.area.Grown(kTouch));
                                });
}

bool LeavesUpward(const FloorPlan& plan, const Stairs& stairs) {
  return stairs.top() >= plan.ceiling.LowestOver(stairs.area, plan.bounds, ToMm(plan.height)) &&
         std::ranges::none_of(plan.features, [&](const Feature& raised) {
           return std::abs(raised.height - stairs.top()) <= kTouch;
         });
}

float DistanceToWall(const WallFace& wall, glm::vec2 point) {
  const float along = std::clamp(glm::dot(point - wall.start, wall.along), 0.0F, wall.length);
  return glm::distance(point, wall.start + wall.along * along);
}

}  // namespace diorama::renderer
