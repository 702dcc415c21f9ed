#include "services/renderer/picture/room_picture.h"

#include <algorithm>
#include <cmath>

#include "common/mesh/colour.h"
#include "common/mesh/textures/noise.h"
#include "glm/common.hpp"
#include "services/renderer/picture/develop.h"
#include "services/renderer/picture/viewpoint.h"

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

std::vector<Instance> Prepare(const Stage& stage, Tracer& tracer, const Workers& workers) {
  std::vector<const Shape*> shapes;
  for (const Mesh& mesh : stage.meshes) {
    if (workers.stop.stop_requested()) return {};
    shapes.push_back(&tracer.Prepare(mesh));
  }
  std::vector<Instance> instances;
  for (const Piece& piece : stage.pieces) instances.emplace_back(shapes[piece.mesh], &piece);
  return instances;
}

// A pool of light on a plain table, with the room's soft shadow on it.
glm::vec3 Backdrop(const FloorPlan& plan, const Shot& shot, int x, int y) {
  const Camera& camera = shot.camera;
  const Mood& mood = shot.lighting.mood;
  const glm::vec2 off_centre = glm::vec2(x, y) / glm::vec2(camera.width, camera.height) - 0.5F;
  const glm::vec3 colour = glm::mix(mood.backdrop_centre, mood.backdrop_edge,
                                    glm::smoothstep(0.1F, 0.8F, glm::length(off_centre)));
  const glm::vec3 ray = camera.Through(x + 0.5F, y + 0.5F);
  if (ray.y >= 0) return colour;
  const float distance = (-kSlab - camera.eye.y) / ray.y;
  const glm::vec3 ground = camera.eye + ray * distance;
  float gap = std::numeric_limits<float>::max();
  for (const Wall& wall : plan.walls)
    gap = std::min(gap, DistanceToWall(wall, {ground.x, ground.z}));
  const float softness = 0.03F * camera.height * camera.pixel_angle * distance;
  const float away = 1 + std::max(gap - plan.thickness, 0.0F) / softness;
  return colour * (1 - 0.7F / (away * away));
}

}  // namespace

absl::StatusOr<Image> DrawRoom(const Architecture& room, const Stage& furniture, glm::ivec2 size,
                               const Workers& workers) {
  const absl::Status broken = absl::ResourceExhaustedError("Embree could not build the scene");
  Tracer tracer;
  if (tracer.failed()) return broken;
  const Cutaway cutaway =
      ChooseView(tracer, room.plan, Prepare(furniture, tracer, workers), size, workers);
  const Stage shell = BuildCutShell(room, cutaway.tops, Outdoors(room.look));
  std::vector<Instance> instances = Prepare(shell, tracer, workers);
  instances.insert(instances.end(), cutaway.furniture.begin(), cutaway.furniture.end());
  const World world(tracer, std::move(instances));
  if (tracer.failed()) return broken;

  Shot shot{.world = world,
            .camera = Frame(cutaway.extent, cutaway.view, size, kMargin),
            .lighting = StudioLighting(MoodOf(room.look.light), cutaway.view),
            .workers = workers};
  shot.lighting.lamps = FindLamps(cutaway.furniture);
  for (const Lamp& lamp : FindLamps(cutaway.unseen_pendants)) shot.lighting.lamps.push_back(lamp);
  AimKey(room.plan, shot.lighting);
  if (room.look.window != "stars") AddSun(room.plan, cutaway.tops, shot.lighting);

  const Grid<Exposure> exposures = Expose(shot);
  Image image = Develop(
      exposures, MeterGain(exposures),
      [&](int x, int y) { return Backdrop(room.plan, shot, x, y); }, workers);
  if (workers.stop.stop_requested()) return absl::CancelledError("the picture was cancelled");
  return image;
}

}  // namespace diorama::renderer
