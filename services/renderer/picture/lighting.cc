#include "services/renderer/picture/lighting.h"

#include <algorithm>
#include <cmath>

#include "common/mesh/colour.h"
#include "glm/exponential.hpp"
#include "services/renderer/picture/surface.h"

namespace diorama::renderer {
namespace {

constexpr size_t kMaxLamps = 48;     // Each is weighed for every pixel.
constexpr float kPoolHeight = 0.7F;  // Metres: a table top.
constexpr float kPoolRadius = 0.5F;  // Of the room's size.
constexpr float kKeyElevation = 50;  // Degrees.
// Degrees from the corner's diagonal. The key lights the wall that faces the camera, and comes just
// over the top of the other, so that shadows fall to one side where they are seen.
constexpr float kKeySwing = 63;
constexpr float kFillSwing = 35;  // The other way, toward the wall that the key misses.
// The glowing area, in m², of a lamp that gives full light: a table lamp's shade.
constexpr float kFullLampArea = 0.12F;
constexpr float kFaintestLamp = 0.03F;    // Of full light. Less is a pilot light.
constexpr float kLampSaturation = 0.58F;  // Its light is paler than it looks: embers light orange.

glm::vec3 Linear(unsigned hex) { return SrgbToLinear(Srgb(hex)); }

}  // namespace

Mood MoodOf(std::string_view light, Time time) {
  if (time == Time::kDusk) {
    return {.sky = {0.33F, 0.3F, 0.42F},
            .key = {0.72F, 0.47F, 0.3F},
            .sun = {4.6F, 2.1F, 0.7F},
            .lamps = 1.9F,
            .backdrop_centre = Linear(0x554560),
            .backdrop_edge = Linear(0x27223a),
            .sun_height = 0.38F,
            .exposure = 0.9F};
  }
  if (time == Time::kNight) {
    return {.sky = {0.11F, 0.135F, 0.22F},
            .key = {0.17F, 0.17F, 0.22F},
            .sun = {0.35F, 0.5F, 0.9F},
            .lamps = 3,
            .backdrop_centre = Linear(0x1e2540),
            .backdrop_edge = Linear(0x0c0f1e),
            .exposure = 0.8F};
  }
  if (light == "warm") {
    return {.sky = {0.47F, 0.47F, 0.5F},
            .key = {0.95F, 0.82F, 0.66F},
            .sun = {2.8F, 2.1F, 1.3F},
            .lamps = 1.4F,
            .backdrop_centre = Linear(0x4d525e),
            .backdrop_edge = Linear(0x2a2d36)};
  }
  if (light == "cool") {
    return {.sky = {0.53F, 0.58F, 0.66F},
            .key = {1.02F, 0.97F, 0.88F},
            .sun = {1.7F, 1.6F, 1.4F},
            .lamps = 0.5F,
            .backdrop_centre = Linear(0x475463),
            .backdrop_edge = Linear(0x262e39)};
  }
  if (light == "dim") {
    return {.sky = {0.29F, 0.33F, 0.43F},
            .key = {0.56F, 0.5F, 0.43F},
            .sun = {1.5F, 1.5F, 1.5F},
            .lamps = 2.6F,
            .backdrop_centre = Linear(0x343843),
            .backdrop_edge = Linear(0x191b22)};
  }
  return {.sky = {0.54F, 0.58F, 0.65F},
          .key = {1.08F, 0.96F, 0.78F},
          .sun = {2.8F, 2.5F, 2.0F},
          .lamps = 0.5F,
          .backdrop_centre = Linear(0x4f5a69),
          .backdrop_edge = Linear(0x2b323d)};
}

std::optional<Lamp> LampOf(const Piece& piece, const Mesh& model) {
  Bounds bounds;
  glm::vec3 light(0);
  for (const MeshPart& mesh : model.parts) {
    if (!mesh.material.texture.empty() || mesh.material.emission == glm::vec3(0)) continue;
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
      const glm::vec3 a = mesh.positions[mesh.indices[i]];
      const glm::vec3 b = mesh.positions[mesh.indices[i + 1]];
      const glm::vec3 c = mesh.positions[mesh.indices[i + 2]];
      light += mesh.material.emission * (glm::length(glm::cross(b - a, c - a)) / 2);
      for (const glm::vec3& corner : {a, b, c}) bounds.Add(corner);
    }
  }
  // By the root of the area, since a flame is far brighter than a shade, and glTF's emission ends
  // at 1.
  const float strength = std::min(std::sqrt(Luminance(light) / kFullLampArea), 1.0F);
  if (!(strength > kFaintestLamp)) return std::nullopt;
  return Lamp{.position = InSite(piece, bounds.centre()),
              .light = strength * glm::pow(light / std::max({light.r, light.g, light.b}),
                                           glm::vec3(kLampSaturation)),
              .radius = std::clamp(glm::length(bounds.size()) / 2 + 0.04F, 0.1F, 0.5F),
              .shines_down = piece.support == "ceiling"};
}

std::vector<Lamp> FindLamps(const std::vector<Instance>& things) {
  std::vector<Lamp> lamps;
  for (const Instance& instance : things) {
    if (const std::optional<Lamp> lamp = LampOf(*instance.piece, *instance.shape->mesh))
      lamps.push_back(*lamp);
  }
  std::ranges::stable_sort(lamps, {}, [](const Lamp& lamp) { return -Luminance(lamp.light); });
  if (lamps.size() > kMaxLamps) lamps.resize(kMaxLamps);
  return lamps;
}

Lighting StudioLighting(const Mood& mood, Bearing view) {
  const float diagonal = 90 * std::floor(view.azimuth / 90) + 45;
  const float side = view.azimuth > diagonal ? 1 : -1;
  return {.mood = mood,
          .to_key = Bearing{diagonal + side * kKeySwing, kKeyElevation}.Direction(),
          .to_fill = Bearing{diagonal - side * kFillSwing, 0}.Direction()};
}

void AimKey(const FloorPlan& plan, Lighting& lighting) {
  Bounds room;
  for (const WallFace& wall : plan.walls) room.Add(wall.At(0, kPoolHeight, 0));
  lighting.pool_centre = room.centre();
  lighting.pool_fade = 1.0F / (kPoolRadius * glm::vec3(room.size().x, plan.height, room.size().z));
}

void AddSun(const FloorPlan& plan, const std::vector<float>& tops, Lighting& lighting) {
  std::vector<WallFace> glazed = plan.walls;
  for (size_t i = 0; i < glazed.size(); ++i) {
    std::erase_if(glazed[i].holes, [&](const Hole& o) { return o.door || o.top > tops[i]; });
  }
  std::erase_if(glazed, [](const WallFace& wall) { return wall.holes.empty(); });
  if (glazed.empty()) return;
  const WallFace brightest =
      std::ranges::max(glazed, {}, [](const WallFace& wall) { return wall.holes.size(); });
  std::erase_if(glazed, [&](const WallFace& wall) { return wall.along != brightest.along; });
  // It shines down and a little away from the viewer, so that it falls on faces that are seen.
  const glm::vec3 along(brightest.along.x, 0, brightest.along.y);
  const glm::vec3 outward(-brightest.inward().x, 0, -brightest.inward().y);
  const float side = std::copysign(0.4F, glm::dot(along, lighting.to_key + lighting.to_fill));
  lighting.to_sun =
      glm::normalize(outward + along * side + glm::vec3(0, lighting.mood.sun_height, 0));
  lighting.sunny_walls = glazed;
}

}  // namespace diorama::renderer
