// Pictures from within a site, with its ceilings on.
#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "common/status.h"
#include "glm/common.hpp"
#include "glm/trigonometric.hpp"
#include "services/renderer/land/own_land.h"
#include "services/renderer/picture/cutaway.h"
#include "services/renderer/picture/eye_view.h"
#include "services/renderer/picture/passes.h"
#include "services/renderer/picture/pictures.h"
#include "services/renderer/picture/surface.h"
#include "services/renderer/shell/flues.h"
#include "services/renderer/shell/shell.h"
#include "services/renderer/shell/vehicles.h"
#include "services/renderer/view_out.h"

namespace diorama::renderer {
namespace {

constexpr float kKeyShare = 0.78F;  // Of the overview's: windows and lamps do the rest.
constexpr float kKeySwing = 68;     // Degrees from behind the camera.
constexpr float kKeyElevation = 48;
constexpr float kWindowLight = 1.9F;  // For each m² of glass, against the sky's.
// Over the overview's, as no dark backdrop sets the room off.
constexpr float kIndoorExposure = 1.17F;
constexpr float kIndoorSun = 1.8F;
constexpr float kLeastLamps = 0.8F;  // Under a ceiling, lamps count even by day.
constexpr size_t kMostWindows = 16;

// The space that has the most to show.
const Space& RichestSpace(const Site& site) {
  std::map<const Space*, std::set<std::string_view>> kinds;
  for (const Piece& piece : site.things.pieces) kinds[piece.space].insert(piece.category);
  return *std::ranges::max_element(site.spaces, {}, [&](const Space& space) {
    const double area = static_cast<double>(std::abs(SignedArea(space.plan.outline)));
    return space.is_open() ? 0 : static_cast<double>(kinds[&space].size()) * std::sqrt(area);
  });
}

// Each window is a wide, soft lamp.
void AddWindows(const Space& space, Lighting& lighting) {
  const size_t lamps = lighting.lamps.size();
  for (const WallFace& wall : space.plan.walls) {
    for (const Hole& hole : wall.holes) {
      if (hole.door || lighting.lamps.size() >= lamps + kMostWindows) continue;
      const float glass = std::min((hole.end - hole.start) * (hole.top - hole.bottom), 5.0F);
      lighting.lamps.push_back(
          {.position = space.origin + wall.At(hole.middle(), (hole.bottom + hole.top) / 2, 0.12F),
           .light = (lighting.mood.sky + 0.04F * lighting.mood.sun) *
                    (kWindowLight * glass / lighting.mood.lamps),
           .radius = 0.3F,
           .size = 1.3F,
           .reach = 9});
    }
  }
}

Lighting LightingIn(const Space& space, const std::vector<Instance>& things, glm::vec3 toward) {
  const Look& look = space.palette->look;
  const float behind = glm::degrees(std::atan2(-toward.x, -toward.z));
  Lighting lighting = StudioLighting(MoodOf(look.light, look.time), {behind, 0});
  lighting.indoors = true;
  // The key comes from the side that has the most glass.
  const glm::vec2 side = Level(Bearing{behind + 90, 0}.Direction());
  float glass = 0;
  for (const WallFace& wall : space.plan.walls) {
    for (const Hole& hole : wall.holes) {
      if (!hole.door) glass -= hole.width() * glm::dot(wall.inward(), side);
    }
  }
  lighting.to_key = Bearing{behind + std::copysign(kKeySwing, glass), kKeyElevation}.Direction();
  lighting.mood.key *= kKeyShare;
  lighting.mood.sun *= kIndoorSun;
  lighting.mood.lamps = std::max(lighting.mood.lamps, kLeastLamps);
  lighting.mood.exposure *= kIndoorExposure;
  std::vector<Instance> own = things;
  std::erase_if(own, [&](const Instance& thing) { return thing.piece->space != &space; });
  lighting.lamps = FindLamps(own);
  // A lamp that hangs high must still light the floor.
  for (Lamp& lamp : lighting.lamps) lamp.reach += lamp.position.y - space.origin.y;
  AimKey(space.plan, lighting);
  lighting.pool_centre += space.origin;
  if (look.window == "stars") return lighting;
  AddWindows(space, lighting);
  AddSun(space.plan, std::vector(space.plan.walls.size(), space.plan.height), lighting);
  for (WallFace& wall : lighting.sunny_walls) {
    wall.start += Level(space.origin);
    for (Hole& hole : wall.holes) {
      hole.bottom += space.origin.y;
      hole.top += space.origin.y;
    }
  }
  return lighting;
}

glm::vec3 Horizon(Time time, Prospect prospect, glm::vec3 direction) {
  constexpr float kRepeats = 6;
  constexpr float kGlare = 1.05F;  // It is brighter out there, and the glass dims it.
  const float around = std::atan2(direction.x, direction.z) / (2 * std::numbers::pi_v<float>);
  // On a cylinder, so that a street's eaves run level.
  const float rise = 2 * direction.y / std::max(glm::length(Level(direction)), 0.01F);
  return kGlare * ViewOut(time, {kRepeats * (around + 0.5F), std::clamp(0.72F - rise, 0.0F, 1.0F)},
                          prospect);
}

}  // namespace

const Space* SpaceAround(const Site& site, glm::vec3 point) {
  const auto found = std::ranges::find_if(site.spaces, [&](const Space& space) {
    const glm::vec3 local = point - space.origin;
    return !space.is_open() && local.y >= 0 && local.y <= space.plan.height &&
           OnFloor(space.plan, Level(local));
  });
  return found == site.spaces.end() ? nullptr : &*found;
}

absl::StatusOr<Image> DrawWhole(const Site& site, const std::optional<Sight>& sight,
                                glm::ivec2 size, const Workers& workers) {
  Tracer tracer;
  RETURN_IF_ERROR(tracer.status());
  const std::vector<Instance> things = tracer.Prepare(site.things, workers.stop);
  PieceSet shell;
  BuildWholeBuilding(site, [&](const Piece& piece, Mesh mesh) {
    if (piece.category != kFlue) shell.Merge(piece, std::move(mesh));
  });
  std::vector<Instance> instances = tracer.Prepare(shell, workers.stop);
  for (const Land* land : LandsOf(site)) {
    std::ranges::copy(tracer.Prepare(land->pieces, workers.stop), std::back_inserter(instances));
  }
  const Space* space = sight ? SpaceAround(site, sight->eye) : &RichestSpace(site);
  const EyeView view = sight ? EyeView{Aim(sight->eye, sight->target - sight->eye, size), things}
                             : ChooseEyeView(tracer, *space, instances, things, size, workers);
  instances.insert(instances.end(), view.things.begin(), view.things.end());
  PieceSet flues;
  AddFlues(view.things, kUncut, flues);
  std::ranges::copy(tracer.Prepare(flues, workers.stop), std::back_inserter(instances));
  const Scenery scenery(tracer, std::move(instances));
  const Scenery standing(tracer, Without(view.things, [&](const Instance& thing) {
                           return thing.piece->space != space || thing.piece->support == "ceiling";
                         }));
  RETURN_IF_ERROR(tracer.status());

  Shot shot{.scenery = scenery, .camera = view.camera, .workers = workers};
  const glm::vec3 toward = shot.camera.Through(0.5F * size.x, 0.5F * size.y);
  const Look& look = (space != nullptr ? *space : site.spaces[0]).palette->look;
  if (space == nullptr || space->is_open()) {
    const float behind = glm::degrees(std::atan2(-toward.x, -toward.z));
    shot.lighting = StudioLighting(MoodOf("day", look.time), {behind, 0});
  } else {
    shot.lighting = LightingIn(*space, things, toward);
    shot.key_casters = &standing;
  }
  const Prospect prospect = space != nullptr ? ProspectOf(*space) : Prospect::kCountry;
  const bool is_driven = space != nullptr && look.window == "sealed" && prospect != Prospect::kSky;
  const WallFace* windscreen = is_driven ? WindscreenOf(space->plan) : nullptr;
  return TakePicture(shot, [&](int x, int y) {
    const glm::vec3 direction = shot.camera.Through(x + 0.5F, y + 0.5F);
    const std::optional<glm::vec3> road =
        windscreen != nullptr ? RoadOut(look.time, direction, windscreen->along) : std::nullopt;
    return road ? *road : Horizon(look.time, prospect, direction);
  });
}

}  // namespace diorama::renderer
