#include "services/renderer/shell/shell.h"

#include <algorithm>

#include "glm/geometric.hpp"
#include "services/renderer/shell/fittings.h"
#include "services/renderer/shell/flues.h"
#include "services/renderer/shell/kit.h"
#include "services/renderer/shell/litter.h"
#include "services/renderer/shell/outside.h"
#include "services/renderer/shell/parts.h"
#include "services/renderer/shell/vehicles.h"

namespace diorama::renderer {
namespace {

Piece OnWall(Kind kind, const Space& space, const WallFace& wall, float along) {
  return {.kind = kind,
          .space = &space,
          .position = space.origin + wall.At(along, 0, 0),
          .yaw = YawOf(wall.inward())};
}

Mesh WallOf(const Site& site, const Space& space, const std::vector<Region>& facets,
            const std::vector<float>& tops, size_t index) {
  std::optional<Mesh> own = BuildKitWall(site, space, tops, index);
  return own ? *std::move(own) : BuildWall(space, facets, tops, index);
}

// Those that no connection has.
void BuildOpenings(const Site& site, const Space& space, const WallFace& wall,
                   std::string_view font, float top, const Texture* view, const PieceSink& sink) {
  const float thickness = space.plan.thickness;
  if (top >= space.plan.height) top = kUncut;
  for (const Hole& hole : wall.holes) {
    if (hole.door ? hole.connected : hole.bottom >= top) continue;
    std::optional<Mesh> own = BuildKitOpening(site, space, wall, hole, view, top);
    sink(OnWall(hole.door ? Kind::kDoor : Kind::kWindow, space, wall, hole.middle()),
         own         ? *std::move(own)
         : hole.door ? BuildDoor(hole, thickness, *space.palette, font, top)
                     : BuildWindow(hole, thickness, *space.palette, view, top));
  }
}

// Where the doorway's wall is cut.
float TopAt(const Doorway& doorway, const Space& space, const std::vector<float>& tops) {
  const glm::vec2 at = Level(doorway.frame.position - space.origin);
  const auto wall = std::ranges::min_element(
      space.plan.walls, {}, [&](const WallFace& face) { return DistanceToWall(face, at); });
  return tops[wall - space.plan.walls.begin()];
}

// Whole, with no `cut`.
void BuildSpace(const Site& site, const Space& space, const Cut* cut, const PieceSink& sink) {
  if (space.is_open() && space.land == nullptr) return;
  const FloorPlan& plan = space.plan;
  const auto add = [&](Kind kind, const std::string& category, Mesh mesh) {
    if (mesh.parts.empty()) return;
    sink({.kind = kind, .space = &space, .category = category, .position = space.origin},
         std::move(mesh));
  };
  std::vector<Feature> features = plan.features;
  std::erase_if(features, [&](const Feature& feature) {
    return cut != nullptr && feature.kind == Feature::Kind::kGallery &&
           IsInFront(plan, feature, cut->to_viewer);
  });
  if (space.is_open()) {
    add(Kind::kTerrain, "sill", BuildSills(space, site.font));
  } else {
    Mesh ground = BuildFloor(space, features, site.font);
    LayKitFloor(site, space, ground);
    AddLitter(site, space, ground);
    add(Kind::kFloor, space.stated->place(), std::move(ground));
  }

  const std::vector<Region> facets = FacetsOf(plan);
  const std::vector<float> tops = cut ? cut->tops : std::vector(plan.walls.size(), kUncut);
  for (size_t i = 0; i < tops.size() && !space.is_open(); ++i) {
    sink(OnWall(Kind::kWall, space, plan.walls[i], 0), WallOf(site, space, facets, tops, i));
    BuildOpenings(site, space, plan.walls[i], site.font, tops[i], cut ? cut->view : nullptr, sink);
  }
  for (const Doorway& doorway : space.doorways) {
    HangDoor(doorway, cut && !cut->keeps_doors ? TopAt(doorway, space, tops) : kUncut, sink);
  }
  BuildFeatures(space, features, cut, sink);
  if (site.is_room()) add(Kind::kWall, "running gear", BuildRunningGear(space));
  for (const Stairs& stairs : plan.stairs) {
    const auto leads_to = [&](const Feature& floor) { return floor.height == stairs.top(); };
    // They go with their gallery.
    if (std::ranges::any_of(plan.features, leads_to) && std::ranges::none_of(features, leads_to))
      continue;
    if (cut != nullptr || site.Builds(space, stairs)) {
      add(Kind::kStairs, "", BuildStairs(space, stairs, cut != nullptr));
    }
    if (ArrivesFromBelow(plan, stairs)) add(Kind::kStairs, "railing", BuildHoleRail(space, stairs));
  }
  if (space.is_open() || (cut != nullptr && !cut->keeps_far_ceiling)) return;
  if (cut != nullptr) {
    Blocks cornices;
    for (size_t i = 0; i < tops.size(); ++i) {
      AddCornice(space, plan.walls[i], std::min(tops[i], plan.height), cornices);
    }
    add(Kind::kCeiling, "", std::move(cornices).Finish());
  } else {
    for (const Flue& flue : space.flues) add(Kind::kCeiling, kFlue, BuildFlue(space, flue, kUncut));
  }
  add(Kind::kCeiling, "",
      cut ? BuildFarCeiling(space, facets, cut->to_viewer)
          : BuildCeiling(space, facets, site.is_room()));
}

}  // namespace

bool IsInFront(const FloorPlan& plan, const Feature& feature, glm::vec3 to_viewer) {
  constexpr float kMiddle = 0.05F;  // Of the way from the room's centre to its near side.
  const Bounds room = Bounds::Over(plan.bounds);
  const glm::vec3 off_centre = Bounds::Over(feature.area).centre() - room.centre();
  return glm::dot(Level(off_centre) / Level(room.size() / 2.0F), Level(to_viewer)) > kMiddle;
}

void BuildCutSpace(const Site& site, const Space& space, const Cut& cut, const PieceSink& sink) {
  BuildSpace(site, space, &cut, sink);
}

void BuildOutsideView(const Site& site, const Texture& view, const PieceSink& sink) {
  for (const Space& space : site.spaces) {
    if (space.is_open()) continue;
    for (const WallFace& wall : space.plan.walls)
      BuildOpenings(site, space, wall, "", kUncut, &view, sink);
    for (const Doorway& doorway : space.doorways) {
      if (!doorway.leads_out) continue;
      HangDoor(doorway, kUncut, sink);
      // A door may be open, or of glass.
      BuildSpace(site, space, nullptr, [&](Piece piece, Mesh mesh) {
        if (piece.kind == Kind::kFloor || piece.kind == Kind::kWall)
          sink(std::move(piece), std::move(mesh));
      });
    }
  }
  BuildOutside(site, "", sink);
}

void BuildWholeBuilding(const Site& site, const PieceSink& sink) {
  for (const Space& space : site.spaces) BuildSpace(site, space, nullptr, sink);
  if (site.scene.has_building() && !site.is_room()) BuildOutside(site, site.font, sink);
}

void BuildLowWalls(const Site& site, const PieceSink& sink) {
  for (const Space& space : site.spaces) {
    if (space.is_open()) continue;
    const std::vector<Region> facets = FacetsOf(space.plan);
    const std::vector<float> tops(space.plan.walls.size(), kLowWall);
    for (size_t i = 0; i < tops.size(); ++i) {
      Piece piece = OnWall(Kind::kWall, space, space.plan.walls[i], 0);
      piece.category = "low wall";
      sink(std::move(piece), WallOf(site, space, facets, tops, i));
    }
  }
}

}  // namespace diorama::renderer
