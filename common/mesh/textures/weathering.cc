// What years of neglect do to a finish. The numbers are a drawing, and were set by eye.
#include <cmath>
#include <vector>

#include "common/mesh/colour.h"
#include "common/mesh/textures/pattern.h"
#include "glm/common.hpp"

namespace diorama::textures {

namespace {

// Clouds at each pixel of a row, in a fifth of the time. An octave is linear between the columns of
// its lattice, but for easing, so only those are drawn. The first weighs `weight`.
std::vector<float> CloudRow(int pixels, float v, int across, int down, int octaves, int seed,
                            float weight = 0.6F) {
  std::vector<float> row(pixels);
  for (int octave = 0; octave < octaves; ++octave, weight *= 0.55F) {
    const int cells = across << octave;
    std::vector<float> columns(cells + 1);
    for (int i = 0; i <= cells; ++i) {
      const float u = static_cast<float>(i) / static_cast<float>(cells);
      columns[i] = weight * Noise({u, v}, cells, down << octave, seed + 101 * octave);
    }
    const float step = static_cast<float>(cells) / static_cast<float>(pixels);
    for (int x = 0; x < pixels; ++x) {
      const float along = (static_cast<float>(x) + 0.5F) * step;
      const int cell = static_cast<int>(along);
      const float t = along - static_cast<float>(cell);
      row[x] += columns[cell] + (columns[cell + 1] - columns[cell]) * (t * t * (3 - 2 * t));
    }
  }
  return row;
}

}  // namespace

void Weather(float wear, float metres, bool upright, const Pattern* beneath, Image& image) {
  constexpr glm::vec3 kDust(0.56F, 0.53F, 0.47F);
  constexpr glm::vec3 kGrime(0.6F, 0.56F, 0.46F);
  constexpr glm::vec3 kPlaster(0.72F, 0.69F, 0.62F);
  const float ruin = glm::smoothstep(0.55F, 1.0F, wear);
  for (int y = 0; y < image.height; ++y) {
    const float v = (static_cast<float>(y) + 0.5F) / static_cast<float>(image.width);
    const std::vector<float> patchy = CloudRow(image.width, v, 4, 4, 5, 41);
    const std::vector<float> stains = CloudRow(image.width, v, 5, upright ? 2 : 5, 4, 42);
    const std::vector<float> streaks = CloudRow(image.width, v, 60, 3, 1, 43, 1);
    const std::vector<float> cracked = CloudRow(image.width, v, 4, 4, 1, 44, 1);
    for (int x = 0; x < image.width; ++x) {
      const glm::vec2 uv = (glm::vec2(x, y) + 0.5F) / static_cast<float>(image.width);
      const uint8_t* pixel = image.at(x, y);
      glm::vec3 colour = glm::vec3(pixel[0], pixel[1], pixel[2]) / 255.0F;
      const float patches = patchy[x];
      float stain = glm::smoothstep(-0.15F, 0.6F, stains[x]);
      if (upright) {
        const float damp = 1 - glm::smoothstep(0.0F, 0.8F + patches, (1 - uv.y) * metres);
        stain = 0.65F * stain * (0.75F + 0.35F * streaks[x]) + 0.6F * damp;
      }
      if (beneath != nullptr && ruin > 0) {
        const float flaked = patches - (0.75F - 0.56F * ruin);
        if (flaked > 0.07F) {
          colour = 0.85F * beneath->paint(glm::fract(uv * std::round(metres / beneath->metres)),
                                          Srgb(beneath->colour));
        } else if (flaked > 0) {
          colour = kPlaster * (flaked < 0.008F || flaked > 0.06F ? 0.7F : 1.0F);
        }
      }
      const float crack = (1 - glm::smoothstep(0.0F, 0.011F, std::abs(patches + 0.12F))) *
                          glm::smoothstep(0.1F, 0.5F, cracked[x]);
      const float dust = upright ? 0.15F : 0.3F + 0.45F * glm::smoothstep(-0.3F, 0.4F, patches);
      colour = glm::mix(colour, kDust, 0.6F * dust * wear * wear);
      colour *= glm::mix(glm::vec3(1), kGrime, wear * stain) * (1 - 0.55F * ruin * crack);
      SetPixel(image, x, y, colour);
    }
  }
}

}  // namespace diorama::textures
