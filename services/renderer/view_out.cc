// The numbers in these painters are their drawing, and were set by eye.
#include "services/renderer/view_out.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "common/mesh/colour.h"
#include "common/mesh/image.h"
#include "common/mesh/textures/noise.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "services/renderer/site.h"

namespace diorama::renderer {
namespace {

using glm::vec2;
using glm::vec3;
using textures::Chance;
using textures::Noise;

// All sRGB.
struct Air {
  vec3 zenith;
  vec3 haze;
  vec3 light;     // What it makes of a white wall.
  float windows;  // The share of them that is lit.

  vec3 On(vec3 colour, float distance) const { return glm::mix(colour * light, haze, distance); }
};

Air AirAt(Time time) {
  if (time == Time::kDusk) return {Srgb(0x8a7cb8), Srgb(0xffc48a), Srgb(0x9c7c88), 0.3F};
  if (time == Time::kNight) return {Srgb(0x16204a), Srgb(0x3c4c80), Srgb(0x283050), 0.45F};
  return {Srgb(0x6cb2f8), Srgb(0xf2faff), vec3(1), 0};
}

// From 0 to 1 as `inside` passes 0, over about a pixel.
float Edge(float inside) { return glm::smoothstep(-0.002F, 0.002F, inside); }

vec3 Sky(const Air& air, vec2 uv) {
  const vec3 clear = glm::mix(air.zenith, air.haze, glm::clamp(1.25F * uv.y, 0.0F, 1.0F));
  if (uv.y > 0.62F) return clear;
  return glm::mix(clear, air.haze,
                  0.9F * glm::smoothstep(0.12F, 0.3F, textures::Clouds(uv, 6, 8, 3, 3)));
}

// Trees stand on the line `foot`, each in its own share of the view.
vec3 WithTrees(const Air& air, vec3 behind, vec2 uv, int count, float foot, float radius,
               float distance) {
  if (uv.y > foot || uv.y < foot - 3.2F * radius) return behind;
  const int tree = static_cast<int>(uv.x * count) % count;
  radius *= 1 + 0.22F * Chance(tree, count);
  const float pitch = kViewAspect / count;
  const float play = std::max(pitch / 2 - 1.2F * radius, 0.0F);
  const vec2 at((glm::fract(uv.x * count) - 0.5F) * pitch + play * Chance(tree, count, 1),
                uv.y - foot + 1.5F * radius);
  if (at.y > 0)
    behind =
        glm::mix(behind, air.On(Srgb(0x6a5240), distance), Edge(0.09F * radius - std::abs(at.x)));
  if (glm::length(at) > 1.25F * radius) return behind;
  const float clumps = Noise(uv, 72, 36, count);
  const float lit = glm::smoothstep(-0.3F, 0.3F, 0.45F * clumps - (at.x + at.y) / (2 * radius));
  return glm::mix(behind, air.On(glm::mix(Srgb(0x4c8c48), Srgb(0x9ccc5c), lit), distance),
                  Edge(radius * (1 + 0.14F * clumps) - glm::length(at)));
}

vec3 Country(const Air& air, vec2 uv) {
  vec3 seen = Sky(air, uv);
  if (uv.y > 0.55F) {
    seen = glm::mix(seen, air.On(Srgb(0x6c9cc0), 0.5F),
                    Edge(uv.y - 0.65F - 0.06F * Noise({uv.x, 0}, 5, 1, 1)));
    seen = glm::mix(seen, air.On(Srgb(0x62a060), 0.35F),
                    Edge(uv.y - 0.715F - 0.012F * Noise({uv.x, 0}, 60, 1, 2)));
    const vec3 grass = glm::mix(Srgb(0xc4e080), Srgb(0x84bc58),
                                std::min(3 * (uv.y - 0.75F), 0.8F) + 0.2F * Noise(uv, 6, 40, 3));
    seen = glm::mix(seen, air.On(grass, 0.12F), Edge(uv.y - 0.75F));
  }
  seen = WithTrees(air, seen, uv, 13, 0.765F, 0.04F, 0.25F);
  return WithTrees(air, seen, uv, 4, 0.82F, 0.11F, 0.1F);
}

// A terrace of shops with homes over them, across a road.
vec3 Street(const Air& air, vec2 uv) {
  constexpr int kHouses = 6;
  constexpr float kFoot = 0.78F;
  constexpr float kStorey = 0.115F;
  constexpr std::array kFronts = {0xd8886cU, 0xf4e4c0U, 0xa8c4d4U, 0xe8c080U, 0xc07c68U, 0xe8e4dcU};
  constexpr std::array kAwnings = {0x3c8c68U, 0xd05048U, 0xe8b848U, 0x4878b8U};
  if (uv.y > kFoot) {
    const bool is_road = uv.y > 0.805F && uv.y < 0.95F;
    const bool is_line = std::abs(uv.y - 0.855F) < 0.003F && glm::fract(uv.x * 12) < 0.5F;
    const vec3 road = air.On(Srgb(is_road && !is_line ? 0xa4a6ac : 0xdcd6ca), 0.15F);
    // A hedge on the near side, which evens out where the view ends.
    const float clumps = Noise(uv, 110, 55, 7) * std::min(8 * (1 - uv.y), 1.0F);
    const vec3 hedge = glm::mix(Srgb(0x5c9c50), Srgb(0xa8d070), 0.45F + 0.6F * clumps);
    return glm::mix(road, air.On(hedge, 0.1F), Edge(uv.y - 0.89F - 0.015F * clumps));
  }
  const int house = static_cast<int>(uv.x * kHouses) % kHouses;
  const float across = glm::fract(uv.x * kHouses);
  const float storeys = (kFoot - uv.y) / kStorey;
  const float eaves = Chance(house) > 0 ? 3.15F : 2.15F;
  const float roof = eaves + std::min(0.45F, 4 * std::min(across, 1 - across));
  if (storeys > roof) return Sky(air, uv);
  vec3 colour = Srgb(kFronts[house]) * (across < 0.025F ? 0.8F : 1);
  const float up = glm::fract(storeys);
  const float off = std::abs(glm::fract(across * 3) - 0.5F);
  if (storeys > eaves) {
    colour = Srgb(0x788090);
  } else if (storeys > eaves - 0.12F) {
    colour = vec3(0.97F);
  } else if (storeys < 1 && up > 0.66F && up < 0.92F && std::abs(across - 0.5F) < 0.45F) {
    colour = glm::fract(across * 9) < 0.5F ? Srgb(kAwnings[house % kAwnings.size()]) : vec3(0.97F);
  } else if (const float pane = storeys < 1 ? std::min(0.44F - off, 0.3F - std::abs(up - 0.4F))
                                            : std::min(0.22F - off, 0.28F - std::abs(up - 0.52F));
             pane > -0.05F) {
    const float luck = Chance(house, static_cast<int>(across * 3), static_cast<int>(storeys));
    if (pane > 0 && std::abs(luck) < air.windows) return Srgb(0xffd488);
    colour = pane > 0 ? glm::mix(Srgb(0x486480), Srgb(0x90b8d8), up) : vec3(0.97F);
  }
  return WithTrees(air, air.On(colour, 0.14F), uv, 3, kFoot, 0.065F, 0.15F);
}

// Over a sea of cloud.
vec3 Aloft(const Air& air, vec2 uv) {
  const float billows = textures::Clouds(uv, 12, 14, 3, 5);
  return glm::mix(glm::mix(air.zenith, air.haze, 0.7F * uv.y),
                  glm::mix(air.haze, air.zenith, glm::clamp(0.15F - 0.6F * billows, 0.0F, 0.5F)),
                  glm::smoothstep(0.68F, 0.7F, uv.y + 0.06F * billows));
}

}  // namespace

Prospect ProspectOf(const Space& space) {
  const auto has = [&](OpeningPlan::Kind kind) {
    return std::ranges::any_of(space.plan.walls, [&](const WallFace& wall) {
      return std::ranges::count(wall.holes, kind, &Hole::kind) > 0;
    });
  };
  if (has(OpeningPlan::Kind::kPorthole)) return Prospect::kSky;
  const Look& look = space.palette->look;
  const bool is_in_town = has(OpeningPlan::Kind::kShopFront) || look.door == "glass" ||
                          (look.ceiling && look.ceiling->material == "tiles");
  return is_in_town ? Prospect::kStreet : Prospect::kCountry;
}

vec3 ViewOut(Time time, vec2 uv, Prospect prospect) {
  const auto paint = prospect == Prospect::kSky      ? Aloft
                     : prospect == Prospect::kStreet ? Street
                                                     : Country;
  return SrgbToLinear(paint(AirAt(time), {glm::fract(uv.x), uv.y}));
}

std::optional<vec3> RoadOut(Time time, vec3 direction, vec2 across) {
  constexpr float kLane = 3.2F;  // Metres, as is the eye's height.
  constexpr float kEye = 1.4F;
  if (direction.y > -0.008F) return std::nullopt;
  const vec2 ground = Level(direction) * (kEye / -direction.y);
  const float aside = std::abs(glm::dot(ground, across) + kLane / 2);
  if (aside > kLane + 0.6F) return std::nullopt;
  const bool is_dash = aside < 0.08F && glm::fract(glm::dot(ground, Left(across)) / 5) < 0.5F;
  const vec3 colour = Srgb(is_dash || std::abs(aside - kLane) < 0.07F ? 0xf0ece0 : 0x747880);
  return SrgbToLinear(AirAt(time).On(colour, std::min(glm::length(ground) / 200, 0.5F)));
}

Texture ViewOutPane(Time time, Prospect prospect) {
  constexpr int kHigh = 96;
  constexpr int kWide = static_cast<int>(kViewAspect * kHigh);
  constexpr vec2 kSpan(0.2F, 0.88F);  // The part of its height that a window frames.
  Image image = FilledImage(kWide, kHigh, vec3(0));
  for (int y = 0; y < kHigh; ++y) {
    for (int x = 0; x < kWide; ++x) {
      const vec2 uv((x + 0.5F) / kWide, std::lerp(kSpan.x, kSpan.y, (y + 0.5F) / kHigh));
      SetPixel(image, x, y, LinearToSrgb(ViewOut(time, uv, prospect)));
    }
  }
  return {.material = {.name = kViewOut,
                       .colour = {0, 0, 0, 1},
                       .texture = EncodePng(image),
                       .emission = vec3(0.66F)}};
}

}  // namespace diorama::renderer
