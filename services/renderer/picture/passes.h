// The passes that make a picture of a shot.
#pragma once

#include <functional>

#include "absl/status/statusor.h"
#include "common/mesh/image.h"
#include "services/renderer/picture/shot.h"

namespace diorama::renderer {

// What one pixel gathered. Colours are linear, and already multiplied by `cover`.
struct Exposure {
  glm::vec3 colour{0.0F};
  float cover = 0;       // How much of the pixel is not backdrop.
  glm::vec3 glow{0.0F};  // The part of `colour` that things emit.
};

// Traces a picture in three passes: what each pixel sees; the light there, from few rays and then
// smoothed; and colour, where pixels on an edge take several rays that borrow their neighbours'
// light. Textures are applied last, so smoothing never blurs them.
Grid<Exposure> Expose(const Shot& shot);

// How much to brighten a picture so that dark materials are easy to read, and pale ones keep
// detail.
float MeterGain(const Grid<Exposure>& exposures);

// The linear colour of a pixel that shows nothing.
using Backdrop = std::function<glm::vec3(int x, int y)>;

// A pool of light on a plain table.
glm::vec3 PlainBackdrop(const Shot& shot, int x, int y);

// The finished picture: brightened by `gain`, with a halo around what glows, and highlights rolled
// off.
Image Develop(const Grid<Exposure>& exposures, float gain, const Backdrop& backdrop,
              const Workers& workers);

// All the passes. CANCELLED once stopped.
absl::StatusOr<Image> TakePicture(const Shot& shot, const Backdrop& backdrop);

}  // namespace diorama::renderer
