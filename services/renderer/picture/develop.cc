#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>

#include "common/mesh/colour.h"
#include "glm/common.hpp"
#include "services/renderer/picture/passes.h"
#include "services/renderer/picture/surface.h"

namespace diorama::renderer {
namespace {

constexpr float kMiddleGrey = 0.38F;  // The mean luminance of a well-lit room.
constexpr float kKnee = 0.58F;        // Colours up to this are shown as they are.
constexpr float kContrast = 0.34F;
constexpr float kSaturation = 1.11F;
constexpr float kVignette = 0.3F;  // The share of light that the corners lose.
constexpr int kHaloCells = 180;    // Down the picture, so that a halo's size follows it.
constexpr float kHalo = 0.3F;      // The share of emission that spills around it.

// Deepens shadows and lifts lights a little around middle grey, and leaves black readable.
glm::vec3 Contrast(glm::vec3 colour) {
  const float luminance = Luminance(colour);
  colour = glm::max(glm::mix(glm::vec3(luminance), colour, kSaturation), 0.0F);
  return colour * (1 + kContrast * (luminance - kMiddleGrey) / (luminance + kMiddleGrey));
}

float Shoulder(float value) {
  constexpr float kRoom = 1 - kKnee;
  return value <= kKnee ? value : 1 - kRoom * kRoom / (value - kKnee + kRoom);
}

// Brighter colours approach white without clipping. A lit surface keeps its hue, while the very
// brightest burn out a channel at a time, as on film, which gives a flame its yellow heart.
glm::vec3 RollOff(glm::vec3 colour) {
  const float peak = std::max({colour.r, colour.g, colour.b});
  if (peak <= kKnee) return colour;
  const glm::vec3 burnt(Shoulder(colour.r), Shoulder(colour.g), Shoulder(colour.b));
  return glm::mix(colour * (Shoulder(peak) / peak), burnt, std::min(0.4F * peak, 1.0F));
}

// The byte of a linear value, from a table by its square root.
class SrgbBytes {
 public:
  SrgbBytes() {
    for (int i = 0; i <= kSteps; ++i) {
      const float root = static_cast<float>(i) / kSteps;
      bytes_[i] =
          static_cast<uint8_t>(std::min(256 * LinearToSrgb(glm::vec3(root * root)).r, 255.0F));
    }
  }

  uint8_t operator()(float linear) const {
    return bytes_[static_cast<int>(std::sqrt(std::min(std::max(0.0F, linear), 1.0F)) * kSteps)];
  }

 private:
  static constexpr int kSteps = 4096;
  std::array<uint8_t, kSteps + 1> bytes_{};
};

// What glows, on a coarse grid, with a bright core and a long tail.
Grid<glm::vec3> Halo(const Grid<Exposure>& exposures, int cell) {
  Grid<glm::vec3> halo(exposures.width() / cell + 2, exposures.height() / cell + 2);
  for (int y = 0; y < exposures.height(); ++y) {
    for (int x = 0; x < exposures.width(); ++x) {
      const glm::vec3 glow = exposures(x, y).glow;
      if (glow != glm::vec3(0)) halo(x / cell, y / cell) += glow * (kHalo / (cell * cell));
    }
  }
  constexpr std::array kWeights = {0.2F,   0.15F,  0.095F, 0.06F, 0.04F,
                                   0.027F, 0.017F, 0.008F, 0.003F};
  constexpr int kReach = kWeights.size() - 1;
  for (const glm::ivec2 step : {glm::ivec2(1, 0), glm::ivec2(0, 1)}) {
    Grid<glm::vec3> spread(halo.width(), halo.height());
    for (int y = 0; y < halo.height(); ++y) {
      for (int x = 0; x < halo.width(); ++x) {
        if (halo(x, y) == glm::vec3(0)) continue;
        for (int i = -kReach; i <= kReach; ++i) {
          const glm::ivec2 at = glm::ivec2(x, y) + i * step;
          if (spread.Has(at.x, at.y)) spread(at.x, at.y) += halo(x, y) * kWeights[std::abs(i)];
        }
      }
    }
    halo = std::move(spread);
  }
  return halo;
}

glm::vec3 HaloAt(const Grid<glm::vec3>& halo, glm::vec2 at) {
  at = glm::max(at - 0.5F, 0.0F);
  const glm::ivec2 c(at);
  const glm::vec2 t = at - glm::vec2(c);
  return glm::mix(glm::mix(halo(c.x, c.y), halo(c.x + 1, c.y), t.x),
                  glm::mix(halo(c.x, c.y + 1), halo(c.x + 1, c.y + 1), t.x), t.y);
}

// Draws the eye to the middle of a picture that has no backdrop to do so.
void Vignette(Grid<Exposure>& exposures, const Workers& workers) {
  const glm::vec2 size(exposures.width(), exposures.height());
  workers.ForEachPixel(exposures, [&](int x, int y) {
    const glm::vec2 off_centre = glm::vec2(x, y) / size - 0.5F;
    exposures(x, y).colour *= 1 + kVignette * (0.33F - 2.66F * glm::dot(off_centre, off_centre));
  });
}

}  // namespace

float MeterGain(const Grid<Exposure>& exposures) {
  double light = 0;
  double cover = 0;
  for (int y = 0; y < exposures.height(); ++y) {
    for (int x = 0; x < exposures.width(); ++x) {
      light += Luminance(exposures(x, y).colour);
      cover += exposures(x, y).cover;
    }
  }
  // Only half way, so that a dark room still looks darker than a pale one.
  return light > 0 ? std::clamp(std::sqrt(kMiddleGrey * cover / light), 0.88, 2.1) : 1;
}

Image Develop(const Grid<Exposure>& exposures, float gain, const Backdrop& backdrop,
              const Workers& workers) {
  static const SrgbBytes kByte;
  const int cell = std::max(1, exposures.height() / kHaloCells);
  const Grid<glm::vec3> halo = Halo(exposures, cell);
  Image image = FilledImage(exposures.width(), exposures.height(), glm::vec3(0));
  workers.ForEachPixel(exposures, [&](int x, int y) {
    const Exposure& exposure = exposures(x, y);
    // A screen's own halo would only wash it out.
    const glm::vec3 spill = glm::max(
        HaloAt(halo, (glm::vec2(x, y) + 0.5F) / static_cast<float>(cell)) - kHalo * exposure.glow,
        0.0F);
    glm::vec3 colour(0);
    if (exposure.cover > 0) {
      colour = RollOff(Contrast(gain * exposure.colour / exposure.cover) + spill) * exposure.cover;
    }
    if (exposure.cover < 1) colour += (backdrop(x, y) + spill) * (1 - exposure.cover);
    std::ranges::copy(std::array{kByte(colour.r), kByte(colour.g), kByte(colour.b)},
                      image.at(x, y));
  });
  return image;
}

glm::vec3 PlainBackdrop(const Shot& shot, int x, int y) {
  const glm::vec2 off_centre =
      glm::vec2(x, y) / glm::vec2(shot.camera.width, shot.camera.height) - 0.5F;
  return glm::mix(shot.lighting.mood.backdrop_centre, shot.lighting.mood.backdrop_edge,
                  glm::smoothstep(0.1F, 0.8F, glm::length(off_centre)));
}

absl::StatusOr<Image> TakePicture(const Shot& shot, const Backdrop& backdrop) {
  Grid<Exposure> exposures = Expose(shot);
  const float gain = MeterGain(exposures) * shot.lighting.mood.exposure;
  if (shot.lighting.indoors) Vignette(exposures, shot.workers);
  Image image = Develop(exposures, gain, backdrop, shot.workers);
  if (shot.workers.stop.stop_requested()) return absl::CancelledError("the picture was cancelled");
  return image;
}

}  // namespace diorama::renderer
