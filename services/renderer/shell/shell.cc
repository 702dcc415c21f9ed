#include "services/renderer/shell/shell.h"

#include <algorithm>
#include <array>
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
// Metres. No strip of wall is narrower, as Blocks would leave it out.
constexpr float kNarrowest = 0.0005F;

using Faces = std::array<const Texture*, 6>;

// `low`, `high` and the edges of the openings between them, in order. Near ones count as one.
std::vector<float> Cuts(const Wall& wall, float low, float high, float Opening::* first,
                        float Opening::* second) {
  std::set<float> edges;
  for (const Opening& opening : wall.openings) edges.insert({opening.*first, opening.*second});
  std::vector<float> cuts = {low};
  for (const float edge : edges) {
    if (edge > cuts.back() + kNarrowest && edge < high - kNarrowest) cuts.push_back(edge);
  }
  cuts.push_back(high);
  return cuts;
}

// Adds what is left of a box (x along the wall, y up) around the wall's openings. It is a grid of
// blocks with no faces between them, because a rasteriser shows seams where a corner lies on
// another block's edge, or a hidden face reaches the surface. `outside` is for ends that run on
// past the wall's corners.
void AddAroundOpenings(const Wall& wall, const Faces& faces, const Texture& outside, glm::vec3 low,
                       glm::vec3 high, Blocks& blocks) {
  const std::vector<float> xs = Cuts(wall, low.x, high.x, &Opening::start, &Opening::end);
  const std::vector<float> ys = Cuts(wall, low.y, high.y, &Opening::bottom, &Opening::top);
  // The cell between cuts i - 1 and i, and j - 1 and j.
  const auto is_solid = [&](size_t i, size_t j) {
    if (i == 0 || i == xs.size() || j == 0 || j == ys.size()) return false;
    const glm::vec2 middle((xs[i - 1] + xs[i]) / 2, (ys[j - 1] + ys[j]) / 2);
    return std::ranges::none_of(wall.openings, [&](const Opening& opening) {
      return middle.x > opening.start && middle.x < opening.end && middle.y > opening.bottom &&
             middle.y < opening.top;
    });
  };
  for (size_t i = 1; i < xs.size(); ++i) {
    for (size_t j = 1; j < ys.size(); ++j) {
      if (!is_solid(i, j)) continue;
      Faces shown = faces;
      if (xs[i - 1] < 0) shown[0] = &outside;
      if (xs[i] > wall.length) shown[1] = &outside;
      const std::array hidden = {is_solid(i - 1, j), is_solid(i + 1, j), is_solid(i, j - 1),
                                 is_solid(i, j + 1)};
      for (size_t face = 0; face < hidden.size(); ++face) {
        if (hidden[face]) shown[face] = nullptr;
      }
      blocks.Add(shown, {xs[i - 1], ys[j - 1], low.z}, {xs[i], ys[j], high.z});
    }
  }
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
  const Texture* inside = &palette.walls;
  AddAroundOpenings(
      wall, {inside, inside, &palette.outside, &palette.section, &palette.outside, inside},
      palette.outside, {start, -kSlab, -room.plan.thickness}, {end, tops[index], 0}, blocks);
  const auto band = [&](const Texture& texture, float bottom, float top, float proud) {
    Faces faces;
    faces.fill(&texture);
    AddAroundOpenings(wall, faces, texture, {0, bottom, 0},
                      {wall.length, std::min(top, tops[index]), proud}, blocks);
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
