#include "services/renderer/shell/shell.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "glm/geometric.hpp"
#include "services/renderer/shell/blocks.h"
#include "services/renderer/shell/parts.h"

namespace diorama::renderer {
namespace {

constexpr float kSkirtingHeight = 0.09F;  // Metres.
constexpr float kRailHeight = 0.04F;      // Metres: the moulding on top of a dado.

// Metres. No strip of wall is narrower, as Blocks would leave it out.
constexpr float kNarrowest = 0.0005F;

using Faces = std::array<const Texture*, 6>;

// `low`, `high` and the edges of the openings between them, in order. Near ones count as one.
std::vector<float> Cuts(const WallFace& wall, float low, float high, float Hole::* first,
                        float Hole::* second) {
  std::set<float> edges;
  for (const Hole& opening : wall.holes) edges.insert({opening.*first, opening.*second});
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
void AddAroundOpenings(const WallFace& wall, const Faces& faces, const Texture& outside,
                       glm::vec3 low, glm::vec3 high, Blocks& blocks) {
  const std::vector<float> xs = Cuts(wall, low.x, high.x, &Hole::start, &Hole::end);
  const std::vector<float> ys = Cuts(wall, low.y, high.y, &Hole::bottom, &Hole::top);
  // The cell between cuts i - 1 and i, and j - 1 and j.
  const auto is_solid = [&](size_t i, size_t j) {
    if (i == 0 || i == xs.size() || j == 0 || j == ys.size()) return false;
    const glm::vec2 middle((xs[i - 1] + xs[i]) / 2, (ys[j - 1] + ys[j]) / 2);
    return std::ranges::none_of(wall.holes, [&](const Hole& opening) {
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

// `piece` says what it is to be called.
void AddWall(Piece piece, const std::vector<float>& tops, size_t index, PieceSet& building) {
  const Space& space = *piece.space;
  const WallFace& wall = space.plan.walls[index];
  const Palette& palette = *space.palette;
  const float start = -Overrun(space.plan, tops, index, false);
  const float end = wall.length + Overrun(space.plan, tops, index, true);
  Blocks blocks(tops[index]);
  const Texture* inside = &palette.walls;
  AddAroundOpenings(
      wall, {inside, inside, &palette.outside, &palette.section, &palette.outside, inside},
      palette.outside, {start, -kSlab, -space.plan.thickness}, {end, tops[index], 0}, blocks);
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
  piece.position = space.origin + wall.At(0, 0, 0);
  piece.yaw = YawOf(wall.inward());
  building.Add(std::move(piece), std::move(blocks).Finish());
}

Mesh BuildCeiling(const FloorPlan& plan, const Palette& palette) {
  const std::vector<float> tops(plan.walls.size(), plan.height);
  Blocks blocks;
  for (const Rect& floor : plan.floor) {
    const auto [low, high] = Bounds::Over(floor, plan.height, plan.height + kSlab);
    blocks.Add({nullptr, nullptr, &palette.ceiling, &palette.outside, nullptr, nullptr}, low, high);
  }
  for (size_t i = 0; i < plan.walls.size(); ++i) {
    const WallFace& wall = plan.walls[i];
    const auto [low, high] = Bounds::Between(
        wall.At(-Overrun(plan, tops, i, false), plan.height, 0),
        wall.At(wall.length + Overrun(plan, tops, i, true), plan.height + kSlab, -plan.thickness));
    blocks.Add(palette.outside, low, high);
  }
  return std::move(blocks).Finish();
}

void AddWalls(const Space& space, const std::vector<float>& tops, const Texture* view,
              PieceSet& building) {
  const float thickness = space.plan.thickness;
  for (size_t i = 0; i < tops.size(); ++i) {
    const WallFace& wall = space.plan.walls[i];
    AddWall({Kind::kWall, &space}, tops, i, building);
    for (const Hole& hole : wall.holes) {
      if (hole.door ? hole.connected : hole.top > tops[i]) continue;
      building.Add({.kind = hole.door ? Kind::kDoor : Kind::kWindow,
                    .space = &space,
                    .position = space.origin + wall.At(hole.middle(), 0, 0),
                    .yaw = YawOf(wall.inward())},
                   hole.door ? BuildDoor(hole, thickness, *space.palette, tops[i])
                             : BuildWindow(hole, thickness, *space.palette, view));
    }
  }
}

float FullHeight(const Space& space, size_t /*wall*/) { return space.plan.height; }

}  // namespace

PieceSet BuildCutBuilding(const Site& site,
                          const std::function<float(const Space&, size_t wall)>& top,
                          const Texture* view) {
  PieceSet building;
  for (const Space& space : site.spaces) {
    building.Add({.kind = Kind::kFloor,
                  .space = &space,
                  .category = space.stated->place(),
                  .position = space.origin},
                 BuildFloor(space, site.font));
    std::vector<float> tops(space.plan.walls.size());
    for (size_t i = 0; i < tops.size(); ++i) tops[i] = std::min(top(space, i), space.plan.height);
    AddWalls(space, tops, view, building);
    for (const Doorway& doorway : space.doorways) HangDoor(doorway, building);
  }
  return building;
}

PieceSet BuildWholeBuilding(const Site& site) {
  PieceSet building = BuildCutBuilding(site, FullHeight);
  for (const Space& space : site.spaces) {
    if (space.outdoors()) continue;
    building.Add({.kind = Kind::kCeiling, .space = &space, .position = space.origin},
                 BuildCeiling(space.plan, *space.palette));
  }
  return building;
}

PieceSet BuildOpenBuilding(const Site& site) {
  PieceSet building = BuildCutBuilding(site, FullHeight);
  for (const Space& space : site.spaces) {
    const std::vector<float> tops(space.plan.walls.size(), std::min(space.plan.height, kLowWall));
    for (size_t i = 0; i < tops.size(); ++i) {
      AddWall({.kind = Kind::kWall, .space = &space, .category = "low wall"}, tops, i, building);
    }
  }
  return building;
}

}  // namespace diorama::renderer
