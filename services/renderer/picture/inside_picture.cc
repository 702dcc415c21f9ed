// Pictures from within a site, with its ceilings on.
#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "common/status.h"
#include "glm/common.hpp"
#include "glm/trigonometric.hpp"
#include "services/renderer/land/land.h"
#include "services/renderer/picture/cutaway.h"
#include "services/renderer/picture/passes.h"
#include "services/renderer/picture/pictures.h"
#include "services/renderer/picture/surface.h"
#include "services/renderer/shell/shell.h"

namespace diorama::renderer {
namespace {

// Metres.
constexpr float kEyeHeight = 1.62F;
constexpr float kFromWall = 0.4F;
// What stands higher than a table blocks the view wholly when it is this close, and not from that
// far.
constexpr float kTooClose = 1.1F;
constexpr float kFarEnough = 2.3F;
constexpr float kTableTop = 0.6F;  // Below the eye.
constexpr float kRoomy = 2.6F;     // From the eye to a room's middle. With less, the lens widens.
constexpr float kSeenOver = 0.8F;  // A photographer can lean over furniture this high.

constexpr float kWidestLens = 1.35F;
constexpr int kMostStands = 20;
constexpr float kStructureWorth = 12;  // That of the things that define a place.
constexpr glm::ivec2 kThumbnail(56, 32);
constexpr float kKeyShare = 0.42F;  // Of the overview's: windows and lamps do the rest.
constexpr float kKeySwing = 50;     // Degrees from behind the camera.
constexpr float kKeyElevation = 48;
constexpr float kWindowLight = 1.5F;  // For each m² of glass, against the sky's.
// Over the overview's, as no dark backdrop sets the room off.
constexpr float kIndoorExposure = 1.14F;
constexpr float kIndoorSun = 1.7F;
constexpr size_t kMostWindows = 16;

// The space that has the most to show.
const Space& RichestSpace(const Site& site) {
  std::map<const Space*, std::set<std::string_view>> kinds;
  for (const Piece& piece : site.things.pieces) kinds[piece.space].insert(piece.category);
  return *std::ranges::max_element(site.spaces, {}, [&](const Space& space) {
    const double area = static_cast<double>(std::abs(SignedArea(space.plan.outline)));
    return space.outdoors() ? 0 : static_cast<double>(kinds[&space].size()) * std::sqrt(area);
  });
}

Bounds FloorOf(const Space& space) {
  Bounds floor;
  for (const WallFace& wall : space.plan.walls) floor.Add(space.origin + wall.At(0, 0, 0));
  return floor;
}

// Where a photographer would stand: in the doorways and corners, and along the walls.
std::vector<glm::vec3> Stands(const Space& space, const Scenery& scenery) {
  std::vector<glm::vec3> spots;
  for (const WallFace& wall : space.plan.walls) {
    for (const Hole& hole : wall.holes) {
      if (hole.door) spots.push_back(wall.At(hole.middle(), 0, kFromWall / 2));
    }
    spots.push_back(wall.At(std::min(kFromWall, wall.length / 2), 0, kFromWall));
    for (const float share : {0.25F, 0.5F, 0.75F}) {
      if (wall.length > 2) spots.push_back(wall.At(share * wall.length, 0, 2 * kFromWall));
    }
  }
  std::vector<glm::vec3> stands;
  for (const glm::vec3 spot : spots) {
    if (!OnFloor(space.plan, Level(spot))) continue;
    glm::vec3 at = space.origin + spot;
    const float top = std::min(space.plan.height - 0.3F, 2.3F);
    const std::optional<Hit> below = scenery.Nearest({at + glm::vec3(0, top, 0), {0, -1, 0}});
    if (!below) continue;
    const float level = top - below->distance;
    const bool is_floor = below->instance->piece->kind == Kind::kFloor;
    if (!is_floor && level > kSeenOver) continue;
    at.y += std::min((is_floor ? std::max(level, 0.0F) : 0) + kEyeHeight, space.plan.height - 0.2F);
    stands.push_back(at);
  }
  const size_t stride = 1 + stands.size() / kMostStands;
  std::erase_if(stands, [stride, i = size_t{0}](glm::vec3) mutable { return i++ % stride != 0; });
  return stands;
}

// A kind counts by the root of its pixels, so that forty chairs do not outvote the one altar.
float Score(const Scenery& scenery, const Camera& camera) {
  std::map<std::string_view, float> kinds;
  float blocked = 0;
  float bare = 0;
  for (int y = 0; y < camera.height; ++y) {
    for (int x = 0; x < camera.width; ++x) {
      const Ray ray{camera.eye, camera.Through(x + 0.5F, y + 0.5F)};
      const std::optional<Hit> hit = scenery.Nearest(ray);
      if (!hit || hit->instance->piece->kind == Kind::kWindow) {
        kinds["window"] += 1;
        continue;
      }
      const Piece& piece = *hit->instance->piece;
      if (ray.direction.y * hit->distance > -kTableTop && piece.kind != Kind::kCeiling &&
          (piece.kind != Kind::kWall || !piece.category.empty())) {
        blocked += 1 - glm::smoothstep(kTooClose, kFarEnough, hit->distance);
      }
      if (piece.kind == Kind::kWall) bare += 1;
      if (hit->distance < kTooClose) continue;
      if (piece.kind == Kind::kStairs || piece.kind == Kind::kWater) {
        // Stairs are not worth seeing from beneath.
        kinds["structure"] += hit->facet.y > -0.3F ? kStructureWorth : 0;
      } else if (piece.kind == Kind::kObject) {
        kinds[piece.category] +=
            Worth(*hit->instance, -ray.direction) * piece.prominence * piece.prominence;
      }
    }
  }
  float score = 1;
  for (const auto& [kind, worth] : kinds) score += std::sqrt(worth);
  const auto pixels = static_cast<float>(camera.width * camera.height);
  return score * std::pow(1 - blocked / pixels, 2.5F) * (1 - 0.7F * bare / pixels);
}

Camera ChooseCamera(const Space& space, const Scenery& scenery, glm::ivec2 size,
                    const Workers& workers) {
  const glm::vec3 centre = FloorOf(space).centre();
  // A low room's ceiling is dull, and a high one's is worth seeing.
  const float horizon = std::clamp(0.17F + 0.07F * space.plan.height, 0.35F, 0.56F);
  std::vector<std::pair<glm::vec3, glm::vec3>> views;
  for (const glm::vec3 eye : Stands(space, scenery)) {
    const float azimuth = glm::degrees(std::atan2(centre.x - eye.x, centre.z - eye.z));
    for (const float swing : {-13.0F, 0.0F, 13.0F}) {
      views.emplace_back(eye, Bearing{azimuth + swing, 0}.Direction());
    }
  }
  if (views.empty()) views.emplace_back(centre + glm::vec3(0, kEyeHeight, 0), glm::vec3(0, 0, -1));
  const auto aim = [&](size_t view, glm::ivec2 pixels) {
    const auto& [eye, toward] = views[view];
    const float wider = std::clamp(kRoomy / glm::length(Level(centre - eye)), 1.0F, kWidestLens);
    Camera camera = Aim(eye, toward, pixels, horizon - 0.2F * (wider - 1));
    camera.top_left = toward + (camera.top_left - toward) * wider;
    camera.right *= wider;
    camera.down *= wider;
    camera.pixel_angle *= wider;
    return camera;
  };
  std::vector<float> scores(views.size());
  ParallelFor(static_cast<int>(views.size()), workers.threads,
              [&](int i, int) { scores[i] = Score(scenery, aim(i, kThumbnail)); });
  return aim(std::ranges::max_element(scores) - scores.begin(), size);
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
  lighting.to_key = Bearing{behind + kKeySwing, kKeyElevation}.Direction();
  lighting.mood.key *= kKeyShare;
  lighting.mood.sun *= kIndoorSun;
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

glm::vec3 Horizon(Time time, glm::vec3 direction) {
  constexpr float kRepeats = 6;
  const float around = std::atan2(direction.x, direction.z) / (2 * std::numbers::pi_v<float>);
  return ViewOut(time, {kRepeats * (around + 0.5F), std::clamp(0.72F - direction.y, 0.0F, 1.0F)});
}

}  // namespace

const Space* SpaceAround(const Site& site, glm::vec3 point) {
  const auto found = std::ranges::find_if(site.spaces, [&](const Space& space) {
    const glm::vec3 local = point - space.origin;
    return !space.outdoors() && local.y >= 0 && local.y <= space.plan.height &&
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
  BuildWholeBuilding(site,
                     [&](const Piece& piece, Mesh mesh) { shell.Merge(piece, std::move(mesh)); });
  std::vector<Instance> instances = tracer.Prepare(shell, workers.stop);
  instances.insert(instances.end(), things.begin(), things.end());
  if (site.land != nullptr) {
    std::ranges::copy(tracer.Prepare(site.land->pieces, workers.stop),
                      std::back_inserter(instances));
  }
  const Scenery scenery(tracer, std::move(instances));
  const Space* space = sight ? SpaceAround(site, sight->eye) : &RichestSpace(site);
  const Scenery standing(tracer, Without(things, [&](const Instance& thing) {
                           return thing.piece->space != space || thing.piece->support == "ceiling";
                         }));
  RETURN_IF_ERROR(tracer.status());

  Shot shot{.scenery = scenery,
            .camera = sight ? Aim(sight->eye, sight->target - sight->eye, size)
                            : ChooseCamera(*space, scenery, size, workers),
            .workers = workers};
  const glm::vec3 toward = shot.camera.Through(0.5F * size.x, 0.5F * size.y);
  const Look& look = (space != nullptr ? *space : site.spaces[0]).palette->look;
  if (space == nullptr || space->outdoors()) {
    const float behind = glm::degrees(std::atan2(-toward.x, -toward.z));
    shot.lighting = StudioLighting(MoodOf("day", look.time), {behind, 0});
  } else {
    shot.lighting = LightingIn(*space, things, toward);
    shot.key_casters = &standing;
  }
  return TakePicture(shot, [&](int x, int y) {
    return Horizon(look.time, shot.camera.Through(x + 0.5F, y + 0.5F));
  });
}

}  // namespace diorama::renderer
