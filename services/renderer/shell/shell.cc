#include "services/renderer/shell/shell.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "glm/geometric.hpp"
#include "glm/trigonometric.hpp"
#include "services/renderer/shell/blocks.h"
#include "services/renderer/shell/court.h"
#include "services/renderer/shell/joinery.h"

namespace diorama::renderer {
namespace {

constexpr float kSkirtingHeight = 0.09F;  // Metres.
constexpr float kRailHeight = 0.04F;      // Metres: the moulding on top of a dado.

// Metres that the floor runs on under the walls, so that rounding leaves nothing that stands flush
// with one over its edge.
constexpr float kTuck = 0.001F;

// What is left of `face` (x along the wall, y up) around the wall's openings.
std::vector<Rectangle> Solids(const Wall& wall, const Rectangle& face) {
  std::set<float> xs = {face.low.x, face.high.x};
  for (const Opening& opening : wall.openings) {
    for (const float x : {opening.start, opening.end}) {
      if (x > face.low.x && x < face.high.x) xs.insert(x);
    }
  }
  std::vector<Opening> upward = wall.openings;
  std::ranges::stable_sort(upward, {}, &Opening::bottom);
  std::vector<Rectangle> solids;
  for (auto left = xs.begin(), right = std::next(left); right != xs.end(); left = right++) {
    float y = face.low.y;
    for (const Opening& opening : upward) {
      if (opening.start > *left || opening.end < *right) continue;
      solids.push_back({{*left, y}, {*right, std::min(opening.bottom, face.high.y)}});
      y = std::max(y, opening.top);
    }
    solids.push_back({{*left, y}, {*right, face.high.y}});
  }
  return solids;
}

// How far wall `own` runs on past its corner with wall `other`. The taller of the two fills the
// corner, or else the one that ends there: outside a convex corner, or within a concave one.
float Overrun(const FloorPlan& plan, const std::vector<float>& tops, size_t own, bool at_end) {
  const size_t count = plan.walls.size();
  const size_t other = (own + (at_end ? 1 : count - 1)) % count;
  const float convex =
      glm::dot(plan.walls[at_end ? other : own].along, plan.walls[at_end ? own : other].inward());
  const bool fills = tops[own] == tops[other] ? at_end : tops[own] > tops[other];
  return (fills ? std::max(convex, 0.0F) : std::min(convex, 0.0F)) * plan.thickness;
}

Mesh BuildWall(const Architecture& room, const std::vector<float>& tops, size_t index) {
  const Wall& wall = room.plan.walls[index];
  const Palette& palette = room.palette;
  const float start = -Overrun(room.plan, tops, index, false);
  const float end = wall.length + Overrun(room.plan, tops, index, true);
  Blocks blocks(tops[index]);
  for (const Rectangle& solid : Solids(wall, {{start, -kSlab}, {end, tops[index]}})) {
    // An end that runs on past its corner is outside the room.
    const Texture* left = solid.low.x < 0 ? &palette.outside : &palette.walls;
    const Texture* right = solid.high.x > wall.length ? &palette.outside : &palette.walls;
    blocks.Add({left, right, &palette.outside, &palette.section, &palette.outside, &palette.walls},
               {solid.low, -room.plan.thickness}, {solid.high, 0});
  }
  const auto band = [&](const Texture& texture, float bottom, float top, float proud) {
    for (const Rectangle& solid : Solids(wall, {{0, bottom}, {wall.length, top}})) {
      blocks.Add(texture, {solid.low, 0}, {solid.high, proud});
    }
  };
  // Each stands a little less proud than the next, so that no two faces coincide.
  if (palette.dado) {
    band(*palette.dado, 0, palette.dado_height, kProud / 2);
    band(palette.trim, palette.dado_height, palette.dado_height + kRailHeight, kProud - 0.001F);
  }
  if (palette.skirting) band(palette.trim, 0, kSkirtingHeight, kProud - 0.001F);
  return std::move(blocks).Finish();
}

Mesh BuildFloor(const Architecture& room) {
  const Texture* under = &room.palette.outside;
  Blocks blocks;
  const std::vector<Rectangle> rectangles = FloorRectangles(room.plan);
  for (const auto& [low, high] : rectangles) {
    blocks.Add({nullptr, nullptr, under, &room.palette.floor, nullptr, nullptr},
               {low.x - kTuck, -kSlab, low.y - kTuck}, {high.x + kTuck, 0, high.y + kTuck});
  }
  if (room.look.floor.material == "court") {
    const auto area = [](const Rectangle& r) { return (r.high - r.low).x * (r.high - r.low).y; };
    PaintCourt(std::ranges::max(rectangles, {}, area), room.palette.lines, blocks);
  }
  return std::move(blocks).Finish();
}

Mesh BuildCeiling(const Architecture& room, const std::vector<float>& tops) {
  const FloorPlan& plan = room.plan;
  const Texture* over = &room.palette.outside;
  Blocks blocks;
  for (const auto& [low, high] : FloorRectangles(plan)) {
    blocks.Add({nullptr, nullptr, &room.palette.ceiling, over, nullptr, nullptr},
               {low.x, plan.height, low.y}, {high.x, plan.height + kSlab, high.y});
  }
  for (size_t i = 0; i < plan.walls.size(); ++i) {
    const Wall& wall = plan.walls[i];
    Bounds rim;
    rim.Add(wall.At(-Overrun(plan, tops, i, false), plan.height, 0));
    rim.Add(
        wall.At(wall.length + Overrun(plan, tops, i, true), plan.height + kSlab, -plan.thickness));
    blocks.Add(*over, rim.low, rim.high);
  }
  return std::move(blocks).Finish();
}

void Add(Stage& stage, Kind kind, Mesh mesh, glm::vec3 position = glm::vec3(0), float yaw = 0) {
  stage.pieces.push_back({.kind = kind,
                          .mesh = static_cast<int>(stage.meshes.size()),
                          .position = position,
                          .yaw = yaw});
  stage.meshes.push_back(std::move(mesh));
}

Stage BuildBelowCeiling(const Architecture& room, const std::vector<float>& tops,
                        const Texture* view) {
  const float thickness = room.plan.thickness;
  Stage stage;
  Add(stage, Kind::kFloor, BuildFloor(room));
  for (size_t i = 0; i < room.plan.walls.size(); ++i) {
    const Wall& wall = room.plan.walls[i];
    const float yaw = std::round(glm::degrees(std::atan2(wall.inward().x, wall.inward().y)));
    Add(stage, Kind::kWall, BuildWall(room, tops, i), wall.At(0, 0, 0), yaw);
    for (const Opening& opening : wall.openings) {
      const glm::vec3 middle = wall.At((opening.start + opening.end) / 2, 0, 0);
      if (opening.door) {
        Add(stage, Kind::kDoor,
            BuildDoor(opening, thickness, room.look.door, room.palette, tops[i]), middle, yaw);
      } else if (opening.top <= tops[i]) {
        Add(stage, Kind::kWindow,
            BuildWindow(opening, thickness, room.look.window, room.palette, view), middle, yaw);
      }
    }
  }
  return stage;
}

}  // namespace

Stage BuildShell(const Architecture& room) {
  const std::vector<float> tops(room.plan.walls.size(), room.plan.height);
  Stage stage = BuildBelowCeiling(room, tops, nullptr);
  Add(stage, Kind::kCeiling, BuildCeiling(room, tops));
  return stage;
}

Stage BuildCutShell(const Architecture& room, const std::vector<float>& tops, const Texture& view) {
  return BuildBelowCeiling(room, tops, &view);
}

}  // namespace diorama::renderer
