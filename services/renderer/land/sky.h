// The light of a picture in the open. Colours are linear: a white surface in light of 1 is white.
#pragma once

#include "glm/vec3.hpp"
#include "services/renderer/land/land.h"

namespace diorama::renderer {

struct Sky {
  Time time = Time::kDay;
  int seed = 0;
  glm::vec3 to_sun{0, 1, 0};  // Or to the moon.
  glm::vec3 sun{0.0F};
  glm::vec3 zenith{0.0F};
  glm::vec3 horizon{0.0F};
  glm::vec3 glow{0.0F};  // What the sun adds around itself.
  glm::vec3 cloud{0.0F};
  glm::vec3 cloud_shade{0.0F};
  glm::vec3 above{0.0F};  // The light that it sheds on a level surface.
  glm::vec3 below{0.0F};  // What the ground throws back.
  float cloudiness = 0;   // From -1 to 1.
  float lamps = 0;        // How much lamps and fires count.
  float brightness = 0;   // The mean luminance that a picture is to have.

  // With no clouds.
  glm::vec3 Clear(glm::vec3 direction) const;
  glm::vec3 Seen(glm::vec3 direction) const;
  // What falls on a surface that nothing shades, but for the sun.
  glm::vec3 Around(glm::vec3 normal) const;
  // How much of what is so many metres away shows through the haze.
  float Clarity(float distance) const;
  // How much of the sun passes the clouds there.
  float Sunshine(glm::vec2 at) const;
};

// The sun stands to one side of a viewer who looks along `view`, so that it models what is seen.
Sky SkyOver(const Land& land, glm::vec2 view, glm::vec2 fronts);

}  // namespace diorama::renderer
