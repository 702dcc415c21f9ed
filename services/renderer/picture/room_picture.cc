#include <algorithm>

#include "common/status.h"
#include "glm/trigonometric.hpp"
#include "services/renderer/picture/cutaway.h"
#include "services/renderer/picture/passes.h"
#include "services/renderer/picture/pictures.h"
#include "services/renderer/shell/shell.h"
#include "services/renderer/view_out.h"

namespace diorama::renderer {
namespace {

constexpr float kMargin = 0.012F;  // Of the picture's height.
// One room bears more contrast than a building's many small ones.
constexpr float kSkyShare = 0.92F;
constexpr float kKeyGain = 1.48F;
constexpr float kLampGain = 1.4F;

Bearing BearingOf(const Sight& sight) {
  constexpr float kLowest = 5;  // Degrees. From lower, walls are cut as they are from there.
  const glm::vec3 way = glm::normalize(sight.eye - sight.target);
  return {glm::degrees(std::atan2(way.x, way.z)),
          std::max(glm::degrees(std::asin(way.y)), kLowest)};
}

// With the room's soft shadow on it.
glm::vec3 ShadedBackdrop(const FloorPlan& plan, const Shot& shot, int x, int y) {
  const Camera& camera = shot.camera;
  const glm::vec3 colour = PlainBackdrop(shot, x, y);
  const glm::vec3 ray = camera.Through(x + 0.5F, y + 0.5F);
  if (ray.y >= 0) return colour;
  const float distance = (-kSlab - camera.eye.y) / ray.y;
  const glm::vec3 ground = camera.eye + ray * distance;
  float gap = std::numeric_limits<float>::max();
  for (const WallFace& wall : plan.walls)
    gap = std::min(gap, DistanceToWall(wall, {ground.x, ground.z}));
  const float softness = 0.03F * camera.height * camera.pixel_angle * distance;
  const float away = 1 + std::max(gap - plan.thickness, 0.0F) / softness;
  return colour * (1 - 0.7F / (away * away));
}

}  // namespace

absl::StatusOr<Image> DrawRoom(const Site& site, const std::optional<Sight>& sight, glm::ivec2 size,
                               const Workers& workers) {
  const FloorPlan& plan = site.spaces[0].plan;
  const Look& look = site.spaces[0].palette->look;
  Tracer tracer;
  RETURN_IF_ERROR(tracer.status());
  const std::vector<Instance> things = tracer.Prepare(site.things, workers.stop);
  Cutaway cutaway = sight ? CutAway(plan, things, BearingOf(*sight))
                          : ChooseView(tracer, plan, things, size, workers);
  const Texture view = ViewOutPane(look.time, ProspectOf(site.spaces[0]));
  PieceSet shell;
  BuildCutSpace(site, site.spaces[0], {cutaway.tops, cutaway.view.Direction(), &view},
                [&](const Piece& piece, Mesh mesh) { shell.Merge(piece, std::move(mesh)); });
  AddFlues(cutaway.furniture, std::ranges::max(cutaway.tops), shell);
  AddOutline(shell, cutaway.view, cutaway.extent);
  std::vector<Instance> instances = tracer.Prepare(shell, workers.stop);
  instances.insert(instances.end(), cutaway.furniture.begin(), cutaway.furniture.end());
  const Scenery scenery(tracer, std::move(instances));
  RETURN_IF_ERROR(tracer.status());

  Shot shot{.scenery = scenery,
            .camera = sight ? Aim(sight->eye, sight->target - sight->eye, size)
                            : Frame(cutaway.extent, cutaway.view, size, kMargin),
            .lighting = StudioLighting(MoodOf(look.light, look.time), cutaway.view),
            .workers = workers};
  shot.lighting.lamps = FindLamps(cutaway.furniture);
  for (const Lamp& lamp : FindLamps(cutaway.unseen_pendants)) shot.lighting.lamps.push_back(lamp);
  shot.lighting.mood.lamps *= kLampGain;
  shot.lighting.mood.sky *= kSkyShare;
  shot.lighting.mood.key *= kKeyGain;
  AimKey(plan, shot.lighting);
  if (look.window != "stars") AddSun(plan, cutaway.tops, shot.lighting);
  return TakePicture(shot, [&](int x, int y) { return ShadedBackdrop(plan, shot, x, y); });
}

}  // namespace diorama::renderer
