#pragma once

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

}  // namespace diorama::renderer
