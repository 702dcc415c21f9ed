// The numbers here were set by eye.
#include "services/renderer/land/sky.h"

#include <algorithm>
#include <cmath>

#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "services/renderer/picture/camera.h"

namespace diorama::renderer {
namespace {

// Noise with finer and fainter copies added. One bump of the coarsest is 1 across.
float Billows(glm::vec2 at, int octaves, int seed) {
  float sum = 0;
  float weight = 0.6F;
  for (int octave = 0; octave < octaves; ++octave) {
    sum += weight * Swell(at, 1, seed + octave);
    at = glm::vec2(1.7F * at.x + 1.3F * at.y, 1.7F * at.y - 1.3F * at.x);
    weight *= 0.5F;
  }
  return sum;
}

Sky SkyAt(Time time) {
  if (time == Time::kDusk) {
    return {.sun = {2.3F, 1.2F, 0.52F},
            .zenith = {0.12F, 0.15F, 0.4F},
            .horizon = {0.8F, 0.47F, 0.36F},
            .glow = {1.0F, 0.45F, 0.08F},
            .cloud = {1.25F, 0.6F, 0.38F},
            .cloud_shade = {0.27F, 0.19F, 0.3F},
            .above = {0.36F, 0.33F, 0.48F},
            .below = {0.17F, 0.12F, 0.1F},
            .lamps = 6,
            .brightness = 0.17F};
  }
  if (time == Time::kNight) {
    return {.sun = {0.2F, 0.29F, 0.52F},
            .zenith = {0.004F, 0.008F, 0.032F},
            .horizon = {0.03F, 0.05F, 0.115F},
            .glow = {0.02F, 0.03F, 0.05F},
            .cloud = {0.06F, 0.08F, 0.14F},
            .cloud_shade = {0.016F, 0.022F, 0.05F},
            .above = {0.08F, 0.12F, 0.26F},
            .below = {0.03F, 0.04F, 0.07F},
            .lamps = 13,
            .brightness = 0.05F};
  }
  return {.sun = {2.6F, 2.1F, 1.45F},
          .zenith = {0.1F, 0.3F, 0.76F},
          .horizon = {0.7F, 0.8F, 0.9F},
          .glow = {0.4F, 0.28F, 0.1F},
          .cloud = {1.55F, 1.45F, 1.3F},
          .cloud_shade = {0.58F, 0.64F, 0.78F},
          .above = {0.43F, 0.55F, 0.78F},
          .below = {0.34F, 0.29F, 0.21F},
          .lamps = 0.8F,
          .brightness = 0.28F};
}

}  // namespace

glm::vec3 Sky::Clear(glm::vec3 direction) const {
  const float up = std::max(direction.y, 0.0F);
  const float near = 0.5F + 0.5F * glm::dot(direction, to_sun);
  const float low = 1 / (1 + 6.5F * up + 22 * up * up);
  return glm::mix(zenith, horizon, low) + glow * (near * near * near * (0.25F + low));
}

glm::vec3 Sky::Seen(glm::vec3 direction) const {
  glm::vec3 colour = Clear(direction);
  if (direction.y <= 0) return colour;
  if (time == Time::kNight) {
    const glm::ivec3 cell = glm::floor(direction * 700.0F);
    const float star = glm::smoothstep(0.994F, 1.0F, textures::Chance(cell.x, cell.y, cell.z));
    colour += star * star * std::min(5 * direction.y, 0.7F);
  }
  colour += sun * (9 * glm::smoothstep(0.9995F, 0.9997F, glm::dot(direction, to_sun)));
  // The layer curves down to the horizon, so that far clouds keep some height.
  const auto on_layer = [&](float lift) {
    return Level(direction) * (2.0F / (direction.y + lift + 0.2F)) + static_cast<float>(seed % 97);
  };
  const float density = Billows(on_layer(0), 6, seed) + cloudiness;
  if (density <= 0) return colour;
  // It is lit where there is less cloud above it.
  const float shaded =
      glm::smoothstep(-0.12F, 0.4F, Billows(on_layer(0.014F), 4, seed) + cloudiness);
  const float cover =
      glm::smoothstep(0.0F, 0.2F, density) * glm::smoothstep(0.0F, 0.07F, direction.y);
  return glm::mix(colour, glm::mix(cloud, cloud_shade, shaded), cover);
}

glm::vec3 Sky::Around(glm::vec3 normal) const {
  return glm::mix(below, above, 0.5F + 0.5F * normal.y);
}

float Sky::Clarity(float distance) const {
  return 0.27F * std::exp(-std::max(distance - 45, 0.0F) / 270) +
         0.73F * std::exp(-distance / 4200);
}

float Sky::Sunshine(glm::vec2 at) const {
  return 1 - 0.55F * glm::smoothstep(0.1F, 0.4F, Billows(at / 150.0F, 2, seed) + cloudiness);
}

Sky SkyOver(const Land& land, glm::vec2 view, glm::vec2 fronts) {
  Sky sky = SkyAt(land.time);
  sky.time = land.time;
  sky.seed = land.seed;
  const bool is_dry = land.weather.climate == "arid" || land.stated.horizon() == v1::Land::DESERT;
  sky.cloudiness = is_dry ? -0.3F : -0.1F + 0.07F * textures::Chance(land.seed);
  if (land.weather.is_snowy()) sky.below = 0.9F * sky.above + 0.12F * sky.sun;
  const bool is_low = land.time == Time::kDusk;
  // Only a low sun shows the shapes of snow and sand.
  const Cover& cover = land.covers.covers()[0];
  const bool is_blank = land.lots.empty() && land.Relief() < 10 &&
                        (cover.word == "snow" || (is_dry && !cover.is_laid));
  // From the side, it would leave a street all in shade.
  const glm::vec2 angles = is_low                             ? glm::vec2(76, 15)
                           : land.lots.size() >= kLinedStreet ? glm::vec2(40, 42)
                           : is_blank                         ? glm::vec2(70, 25)
                                                              : glm::vec2(62, 35);
  const auto from = [&](float side) {
    return Bearing{YawOf(-view) + side * angles.x, angles.y}.Direction();
  };
  const bool is_left = glm::dot(Level(from(-1) - from(1)), fronts) >= 0;
  sky.to_sun = from(is_left ? -1 : 1);
  return sky;
}

}  // namespace diorama::renderer
