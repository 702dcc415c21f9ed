#include "services/renderer/land/shut_house.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "common/mesh/colour.h"
#include "common/mesh/textures/noise.h"
#include "glm/geometric.hpp"
#include "services/renderer/shell/decals.h"
#include "services/renderer/shell/outside.h"

namespace diorama::renderer {
namespace {

using OpeningKind = OpeningPlan::Kind;

constexpr float kLitShare = 0.62F;  // Of the windows, after dark.
// Metres.
constexpr float kBlankWall = 4.5F;
constexpr float kLoophole = 0.55F;
constexpr float kMudWindow = 0.75F;
constexpr float kRibbonPier = 0.5F;
constexpr float kWidestRibbon = 2.6F;
constexpr float kThreshold = 0.08F;
constexpr float kOverPorch = 2.4F;  // To each side of the door, no balcony is so near over it.

void SetWidth(float width, Hole& hole) {
  const float middle = hole.middle();
  hole.start = middle - width / 2;
  hole.end = middle + width / 2;
}

// From its middle to the nearest corner, or half way to the next opening.
float RoomBeside(const WallFace& wall, const Hole& hole) {
  float room = std::min(hole.middle(), wall.length - hole.middle());
  for (const Hole& other : wall.holes) {
    const float apart = std::abs(other.middle() - hole.middle());
    if (&other != &hole) room = std::min(room, apart - std::max(apart, other.width()) / 2);
  }
  return room;
}

// Those that open onto a balcony: every other one of an upper front, counted from its ends.
void LengthenWindows(const Site& house, const Space& space, WallFace& wall) {
  if (space.stated->storey() == 0 || glm::dot(wall.inward(), FrontOf(house)) > -0.9F) return;
  const bool is_long = HasAddition(house, "long balcony");
  const std::vector<const Doorway*> doors = OuterDoorsOf(house);
  const bool has_porch = !is_long && !doors.empty() && space.stated->storey() == 1 &&
                         HasAnyAddition(house, {"grand door", "canopy", "portico"});
  const auto count = static_cast<int>(wall.holes.size());
  for (Hole& hole : wall.holes) {
    const auto before = static_cast<int>(std::ranges::count_if(
        wall.holes, [&](const Hole& other) { return other.start < hole.start; }));
    const glm::vec3 at = space.origin + wall.At(hole.middle(), 0, 0);
    if ((count > 2 && std::min(before, count - 1 - before) % 2 == 1) ||
        (has_porch && glm::distance(Level(at), Level(doors[0]->frame.position)) < kOverPorch))
      continue;
    hole.bottom = kThreshold;
  }
}

// A long wall that has no opening gets a window like another of its storey.
void PierceBlankWalls(Space& space) {
  std::optional<Hole> model;
  for (const WallFace& wall : space.plan.walls) {
    for (const Hole& hole : wall.holes) {
      if (!hole.door && hole.width() < kBlankWall / 3) model = hole;
    }
  }
  for (WallFace& wall : space.plan.walls) {
    if (!model || !wall.holes.empty() || wall.length < kBlankWall) continue;
    Hole& hole = wall.holes.emplace_back(*model);
    hole.start = (wall.length - model->width()) / 2;
    hole.end = wall.length - hole.start;
  }
}

void FitWindows(Site& house) {
  const bool is_fortified = house.scene.building().roof() == v1::Building::BATTLEMENTS;
  const bool has_balconies = HasAnyAddition(house, {"balconies", "long balcony"});
  const bool is_mud = HasAddition(house, "roof beams");
  for (Space& space : house.spaces) {
    PierceBlankWalls(space);
    for (WallFace& wall : space.plan.walls) {
      if (has_balconies) LengthenWindows(house, space, wall);
      for (Hole& hole : wall.holes) {
        if (hole.door || (hole.kind != OpeningKind::kPlain && hole.kind != OpeningKind::kArch))
          continue;
        if (is_fortified || is_mud) {
          SetWidth(std::min(hole.width(), is_mud ? kMudWindow : kLoophole), hole);
          hole.top = std::min(hole.top, hole.bottom + 2.4F * hole.width());
          hole.kind = OpeningKind::kArch;
        } else if (house.exterior.is_modern && !HasAddition(house, "patches")) {
          const float most = std::min(2 * RoomBeside(wall, hole) - kRibbonPier, kWidestRibbon);
          SetWidth(std::max(hole.width(), most), hole);
        }
      }
    }
  }
}

// A house's panelled door is painted, and a modern building's is of glass.
void FitDoors(Site& house) {
  const Texture paint = Plain("door", Srgb(PaintOf(house)), 0.4F);
  const bool is_mud = HasAddition(house, "roof beams");
  const bool is_glazed = HasAnyAddition(house, {"curtain wall", "atrium", "chrome", "fascia"});
  for (Space& space : house.spaces) {
    if (is_mud) space.palette->trim = paint;
    if (space.palette->look.door != "plank" && house.exterior.facade_finish.material != "logs")
      space.palette->leaf = paint;
    for (Doorway& doorway : space.doorways) {
      if (is_glazed) doorway.style = "glass";
    }
  }
}

// What faces out of a window's frame, which is a sixth of its triangles, and its pane.
Mesh OuterFaces(Mesh mesh, const Hole& hole, const Decal& view) {
  for (MeshPart& part : mesh.parts) {
    if (part.material.name == view.texture->material.name) {
      for (size_t i = 0; i < part.uvs.size(); ++i) {
        const glm::vec3 at = part.positions[i];
        part.uvs[i] =
            view.At({0.5F - at.x / hole.width(), (hole.top - at.y) / (hole.top - hole.bottom)});
      }
    }
    const bool is_pane = std::ranges::all_of(part.normals, [](glm::vec3 n) { return n.z > 0.5F; });
    if (is_pane) continue;
    MeshPart kept{.material = std::move(part.material)};
    std::map<uint32_t, uint32_t> corners;
    for (const uint32_t index : part.indices) {
      if (part.normals[index].z > -0.5F) continue;
      const auto [corner, is_new] = corners.try_emplace(index, corners.size());
      kept.indices.push_back(corner->second);
      if (!is_new) continue;
      kept.positions.push_back(part.positions[index]);
      kept.normals.push_back(part.normals[index]);
      kept.uvs.push_back(part.uvs[index]);
    }
    part = std::move(kept);
  }
  return mesh;
}

// What is seen through the `count`th window.
Decal ViewThrough(const Site& house, const Hole& hole, int count, bool is_dark) {
  // Each of its windows has other goods.
  const bool is_sundry = HasAddition(house, "false front");
  if (hole.kind == OpeningKind::kShopFront)
    return ShopWindow(VarietyOf(house) + (is_sundry ? 2 * count : 0), -hole.end, -hole.start,
                      is_dark);
  const bool is_glass_wall = hole.kind == OpeningKind::kGlassWall;
  if (is_glass_wall && HasAnyAddition(house, {"chrome", "fascia"}))
    return CafeWindow(-hole.end, -hole.start, is_dark);
  const bool is_bare =
      is_glass_wall || house.scene.building().roof() == v1::Building::BATTLEMENTS ||
      HasAnyAddition(house, {"roof beams", "barn doors", "cowl", "patches", "tiered eaves"});
  const auto which = static_cast<int>(50 + 50 * textures::Chance(count, VarietyOf(house)));
  return RoomWindow(is_bare ? 0 : which, is_dark && textures::Chance(count) < 2 * kLitShare - 1);
}

}  // namespace

void BuildShutHouse(Site& house, Time time, const PieceSink& sink) {
  FitWindows(house);
  FitDoors(house);
  // Nothing shows of the empty rooms.
  const auto back = [&](Piece frame, const Decal& view, float half, float bottom, float top) {
    Blocks blocks;
    AddDecal(view,
             {{{half, bottom, -0.04F},
               {-half, bottom, -0.04F},
               {-half, top, -0.04F},
               {half, top, -0.04F}}},
             blocks);
    frame.kind = Kind::kWall;
    sink(std::move(frame), std::move(blocks).Finish());
  };
  int count = 0;
  for (const Space& space : house.spaces) {
    for (const WallFace& wall : space.plan.walls) {
      for (const Hole& hole : wall.holes) {
        if (hole.door || space.is_open()) continue;
        const Piece frame{.kind = Kind::kWindow,
                          .position = space.origin + wall.At(hole.middle(), 0, 0),
                          .yaw = YawOf(wall.inward())};
        const Decal view = ViewThrough(house, hole, ++count, time > Time::kDay);
        sink(frame, OuterFaces(BuildWindow(hole, space.plan.thickness, *space.palette, view.texture,
                                           kUncut),
                               hole, view));
        if (hole.kind == OpeningKind::kOpen)
          back(frame, view, hole.width() / 2, hole.bottom, hole.top);
      }
    }
    for (const Doorway& doorway : space.doorways) {
      HangDoor(doorway, kUncut, sink);
      back(doorway.frame, RoomWindow(0, time > Time::kDay), doorway.way.high.x, 0,
           doorway.way.high.y);
    }
  }
  BuildOutside(house, house.font, sink);
}

}  // namespace diorama::renderer
