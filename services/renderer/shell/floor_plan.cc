#include "services/renderer/shell/floor_plan.h"

#include <set>

#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "glm/trigonometric.hpp"

namespace diorama::renderer {
namespace {

constexpr Mm kWallThickness = 140;  // A plastered partition.

// Two walls that stand back to back share the space between them.
float ThicknessOf(const std::vector<Wall>& walls) {
  Mm least = 2 * kWallThickness;
  for (const Wall& a : walls) {
    for (const Wall& b : walls) {
      if (b.frame.turn != (a.frame.turn ^ 2) || a.frame.ToLocal(b.frame.at).z >= 0) continue;
      const Rect between = Intersection(a.line, b.line);
      least = std::min(least, -std::min(between.width(), between.depth()));
    }
  }
  return Metres(least) / 2;
}

// In each strip between corners, the walls that cross it alternate between entering and leaving.
std::vector<Rect> StripsOf(const std::vector<Wall>& walls) {
  std::set<Mm> levels;
  for (const Wall& wall : walls) levels.insert(wall.frame.at.z);
  std::vector<Rect> strips;
  for (auto north = levels.begin(), south = std::next(north); south != levels.end();
       north = south++) {
    std::vector<Mm> xs;
    for (const Wall& wall : walls) {
      if (wall.line.z0 <= *north && *south <= wall.line.z1) xs.push_back(wall.line.x0);
    }
    std::ranges::sort(xs);
    for (size_t i = 0; i + 1 < xs.size(); i += 2)
      strips.push_back({xs[i], *north, xs[i + 1], *south});
  }
  return strips;
}

void AddHole(const OpeningPlan& opening, bool door, Mm ceiling, WallFace& wall) {
  const double offset = ToMetres(opening.offset);
  const double width = ToMetres(opening.width);
  // An offset runs from the wall's low end, which may be its right-hand one.
  const double start = wall.along.x + wall.along.y > 0 ? offset : wall.length - offset - width;
  wall.holes.push_back({door, static_cast<float>(start), static_cast<float>(start + width),
                        Metres(opening.sill),
                        Metres(std::min(opening.sill + opening.height, ceiling))});
}

}  // namespace

float YawOf(glm::vec2 way) { return std::round(glm::degrees(std::atan2(way.x, way.y))); }

FloorPlan PlanOf(const Room& room) {
  const std::vector<Wall>& walls = room.walls();
  FloorPlan plan{
      room.plan().Corners(), StripsOf(walls), {}, Metres(room.height()), ThicknessOf(walls)};
  const auto start = [&](size_t i) {
    const Point at = walls[i % walls.size()].frame.at;
    return glm::vec2(Metres(at.x), Metres(at.z));
  };
  for (size_t i = 0; i < walls.size(); ++i) {
    const glm::vec2 run = start(i + 1) - start(i);
    WallFace& wall =
        plan.walls.emplace_back(WallFace{start(i), run / glm::length(run), glm::length(run)});
    for (const bool door : {true, false}) {
      for (const OpeningPlan& opening : door ? room.plan().doors : room.plan().windows) {
        if (opening.edge == walls[i].edge) AddHole(opening, door, room.height(), wall);
      }
    }
  }
  return plan;
}

float DistanceToWall(const WallFace& wall, glm::vec2 point) {
  const glm::vec2 end = wall.start + wall.along * wall.length;
  return glm::distance(point,
                       glm::clamp(point, glm::min(wall.start, end), glm::max(wall.start, end)));
}

}  // namespace diorama::renderer
