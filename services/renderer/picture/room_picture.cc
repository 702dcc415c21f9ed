#include <algorithm>

#include "common/mesh/colour.h"
#include "common/mesh/textures/noise.h"
#include "common/status.h"
#include "glm/common.hpp"
#include "services/renderer/picture/cutaway.h"
#include "services/renderer/picture/passes.h"
#include "services/renderer/picture/pictures.h"
#include "services/renderer/shell/shell.h"

namespace diorama::renderer {
namespace {

constexpr float kMargin = 0.012F;  // Of the picture's height.

// What clear windows show: a bright haze of sky over trees.
Texture Outdoors(const Look& look) {
  constexpr int kSide = 64;
  Image image = FilledImage(kSide, kSide, glm::vec3(0));
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      const glm::vec2 uv = glm::vec2(x, y) / static_cast<float>(kSide);
      const float leaves = textures::Clouds(uv, 4, 4, 3, 1);
      const glm::vec3 sky = glm::mix(Srgb(0xb5d8fa), Srgb(0xfafcff), std::min(1.6F * uv.y, 1.0F));
      const glm::vec3 trees = Srgb(0xc2d8b0) * (1 + 0.1F * leaves);
      SetPixel(image, x, y,
               glm::mix(sky, trees, glm::smoothstep(0.6F, 0.8F, uv.y + 0.2F * leaves)));
    }
  }
  return {.material = {
              .name = "outdoors",
              .colour = {0, 0, 0, 1},
              .texture = EncodePng(image),
              .emission = look.light == "dim" ? glm::vec3(0.24F, 0.3F, 0.42F) : glm::vec3(0.66F)}};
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

absl::StatusOr<Image> DrawRoom(const Site& site, glm::ivec2 size, const Workers& workers) {
  const FloorPlan& plan = site.spaces[0].plan;
  const Look& look = site.spaces[0].palette->look;
  Tracer tracer;
  RETURN_IF_ERROR(tracer.status());
  const Cutaway cutaway =
      ChooseView(tracer, plan, tracer.Prepare(site.things, workers.stop), size, workers);
  const Texture view = Outdoors(look);
  const PieceSet shell =
      BuildCutBuilding(site, [&](const Space&, size_t wall) { return cutaway.tops[wall]; }, &view);
  std::vector<Instance> instances = tracer.Prepare(shell, workers.stop);
  instances.insert(instances.end(), cutaway.furniture.begin(), cutaway.furniture.end());
  const Scenery scenery(tracer, std::move(instances));
  RETURN_IF_ERROR(tracer.status());

  Shot shot{.scenery = scenery,
            .camera = Frame(cutaway.extent, cutaway.view, size, kMargin),
            .lighting = StudioLighting(MoodOf(look.light), cutaway.view),
            .workers = workers};
  shot.lighting.lamps = FindLamps(cutaway.furniture);
  for (const Lamp& lamp : FindLamps(cutaway.unseen_pendants)) shot.lighting.lamps.push_back(lamp);
  AimKey(plan, shot.lighting);
  if (look.window != "stars") AddSun(plan, cutaway.tops, shot.lighting);
  return TakePicture(shot, [&](int x, int y) { return ShadedBackdrop(plan, shot, x, y); });
}

}  // namespace diorama::renderer
