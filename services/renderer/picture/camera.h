#pragma once

#include <span>

#include "glm/geometric.hpp"
#include "glm/vec2.hpp"
#include "glm/vec3.hpp"

namespace diorama::renderer {

// Where something is seen or lit from, in degrees. Azimuth 0 is from the south and 90 the east.
struct Bearing {
  float azimuth = 0;
  float elevation = 0;

  glm::vec3 Direction() const;  // Toward the viewer or the light.
};

struct Camera {
  int width = 0;
  int height = 0;
  glm::vec3 eye{0.0F};
  glm::vec3 top_left{0.0F};  // From the eye to that corner of the picture.
  glm::vec3 right{0.0F};     // One pixel.
  glm::vec3 down{0.0F};
  float pixel_angle = 0;  // A pixel's width at one metre from the eye.
  // From the eye straight to a plane before which nothing is seen. Zero for none.
  glm::vec3 to_clip{0.0F};

  // How far along a ray that plane is.
  float Near(glm::vec3 direction) const {
    const float squared = glm::dot(to_clip, to_clip);
    return squared > 0 ? squared / glm::dot(direction, to_clip) : 0;
  }

  glm::vec3 Through(float x, float y) const {
    return glm::normalize(top_left + right * x + down * y);
  }
};

// A wide lens at `eye`. `horizon` is where the way that it looks lies, down the picture, from 0 to
// 1: the lens shifts, so that a level camera keeps uprights upright.
Camera Aim(glm::vec3 eye, glm::vec3 toward, glm::ivec2 size, float horizon = 0.5F);

// A camera whose picture just holds all `points`, but for a margin: a share of its shorter side.
Camera Frame(std::span<const glm::vec3> points, Bearing from, glm::ivec2 size, float margin);

}  // namespace diorama::renderer
