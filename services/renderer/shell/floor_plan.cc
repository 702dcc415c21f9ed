#include "services/renderer/shell/floor_plan.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "absl/strings/str_format.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"

namespace diorama::renderer {
namespace {

constexpr float kWallThickness = 0.14F;  // Metres: a plastered partition.
constexpr float kSame = 0.0005F;         // Metres. Layouts are exact to the millimetre.

Rectangle Extent(const Wall& wall) {
  const glm::vec2 end = wall.start + wall.along * wall.length;
  return {glm::min(wall.start, end), glm::max(wall.start, end)};
}

float GapBetween(const Wall& a, const Wall& b) {
  const glm::vec2 gap = glm::max(Extent(a).low - Extent(b).high, Extent(b).low - Extent(a).high);
  return std::max(gap.x, gap.y);
}

// Where the line at `z` meets walls, from west to east.
std::vector<float> Crossings(const FloorPlan& plan, float z) {
  std::vector<float> crossings;
  for (size_t i = 0; i < plan.walls.size(); ++i) {
    const glm::vec2 from = plan.walls[i].start;
    const glm::vec2 to = plan.walls[(i + 1) % plan.walls.size()].start;
    if ((from.y <= z) != (to.y <= z)) crossings.push_back(from.x);
  }
  std::ranges::sort(crossings);
  return crossings;
}

}  // namespace

absl::StatusOr<FloorPlan> PlanAround(std::span<const glm::vec2> corners, float height) {
  FloorPlan plan{.height = height, .thickness = kWallThickness};
  double twice_area = 0;
  for (size_t i = 0; i < corners.size(); ++i) {
    const glm::vec2 from = corners[i];
    const glm::vec2 step = corners[(i + 1) % corners.size()] - from;
    const bool along_x = std::abs(step.x) > kSame;
    const bool along_z = std::abs(step.y) > kSame;
    if (along_x && along_z) {
      return absl::InvalidArgumentError(absl::StrFormat(
          "room.outline: the wall from corner %d is slanted; each must run along x or z", i));
    }
    if (!along_x && !along_z) continue;
    const glm::vec2 along = glm::sign(step) * glm::vec2(along_x, along_z);
    plan.walls.push_back({from, along, glm::dot(step, along), static_cast<int>(i)});
    twice_area += static_cast<double>(from.x) * step.y - static_cast<double>(from.y) * step.x;
  }
  if (plan.walls.size() < 4 || std::abs(twice_area) < kSame) {
    return absl::InvalidArgumentError("room.outline encloses no floor; give 4 or more corners");
  }
  if (twice_area < 0) {
    std::ranges::reverse(plan.walls);
    for (Wall& wall : plan.walls) {
      wall.start = corners[(wall.edge + 1) % corners.size()];
      wall.along = -wall.along;
    }
  }
  const size_t count = plan.walls.size();
  for (size_t a = 0; a < count; ++a) {
    for (size_t b = a + 2; b < count - (a == 0 ? 1 : 0); ++b) {
      const float gap = GapBetween(plan.walls[a], plan.walls[b]);
      if (gap < kSame) {
        return absl::InvalidArgumentError(absl::StrFormat(
            "room.outline: the walls from corners %d and %d meet; list the corners in order",
            plan.walls[a].edge, plan.walls[b].edge));
      }
      // Two walls that stand back to back share the space between them.
      const Wall& wall = plan.walls[a];
      if (wall.along == -plan.walls[b].along &&
          glm::dot(plan.walls[b].start - wall.start, wall.inward()) < 0) {
        plan.thickness = std::min(plan.thickness, gap / 2);
      }
    }
  }
  return plan;
}

bool OnFloor(const FloorPlan& plan, glm::vec2 point) {
  bool inside = false;
  for (const Wall& wall : plan.walls) {
    const Rectangle extent = Extent(wall);
    inside ^= wall.start.x < point.x && extent.low.y <= point.y && point.y < extent.high.y;
  }
  return inside;
}

float DistanceToWall(const Wall& wall, glm::vec2 point) {
  const Rectangle extent = Extent(wall);
  return glm::distance(point, glm::clamp(point, extent.low, extent.high));
}

std::vector<Rectangle> FloorRectangles(const FloorPlan& plan) {
  std::set<float> levels;
  for (const Wall& wall : plan.walls) levels.insert(wall.start.y);
  std::vector<Rectangle> rectangles;
  for (auto north = levels.begin(), south = std::next(north); south != levels.end();
       north = south++) {
    const std::vector<float> xs = Crossings(plan, *north);
    for (size_t i = 0; i + 1 < xs.size(); i += 2) {
      rectangles.push_back({{xs[i], *north}, {xs[i + 1], *south}});
    }
  }
  return rectangles;
}

}  // namespace diorama::renderer
