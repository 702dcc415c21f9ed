#include "services/renderer/picture/camera.h"

#include <algorithm>
#include <cmath>

#include "glm/trigonometric.hpp"
#include "services/renderer/pieces.h"

namespace diorama::renderer {
namespace {

// In diagonals of the subject. Nearer, upright lines splay; farther, the room looks flat.
constexpr float kDistance = 1.9F;
constexpr float kSmallestSubject = 0.001F;  // Metres.

}  // namespace

glm::vec3 Bearing::Direction() const {
  const float level = std::cos(glm::radians(elevation));
  return {level * std::sin(glm::radians(azimuth)), std::sin(glm::radians(elevation)),
          level * std::cos(glm::radians(azimuth))};
}

Camera Aim(glm::vec3 eye, glm::vec3 toward, glm::ivec2 size, float horizon) {
  constexpr float kDiagonal = 2.15F;  // Of the picture, one metre away: a lens of 20 mm.
  const glm::vec3 forward = glm::normalize(toward);
  const glm::vec3 up = std::abs(forward.y) > 0.999F ? glm::vec3(0, 0, -1) : glm::vec3(0, 1, 0);
  const float pixel = kDiagonal / glm::length(glm::vec2(size));
  const glm::vec3 right = glm::normalize(glm::cross(forward, up)) * pixel;
  const glm::vec3 down = glm::cross(forward, right);
  return {.width = size.x,
          .height = size.y,
          .eye = eye,
          .top_left = forward - right * (0.5F * size.x) - down * (horizon * size.y),
          .right = right,
          .down = down,
          .pixel_angle = pixel};
}

Camera Frame(std::span<const glm::vec3> points, Bearing from, glm::ivec2 size, float margin) {
  Bounds subject;
  for (const glm::vec3& point : points) subject.Add(point);
  const glm::vec3 forward = -from.Direction();
  const glm::vec3 right = glm::normalize(glm::cross(forward, glm::vec3(0, 1, 0)));
  const glm::vec3 down = glm::cross(forward, right);
  const float diagonal = std::max(glm::length(subject.size()), kSmallestSubject);
  const glm::vec3 eye = subject.centre() - forward * (kDistance * diagonal);

  Bounds seen;  // On a plane one metre before the eye.
  for (const glm::vec3& point : points) {
    const glm::vec3 ray = (point - eye) / glm::dot(point - eye, forward);
    seen.Add({glm::dot(ray, right), glm::dot(ray, down), 0});
  }
  const glm::vec2 room = glm::vec2(size) - 2 * margin * std::min(size.x, size.y);
  const float pixel = std::max({seen.size().x / room.x, seen.size().y / room.y, 1e-6F});
  const glm::vec2 corner = (glm::vec2(seen.low + seen.high) - glm::vec2(size) * pixel) / 2.0F;
  return {.width = size.x,
          .height = size.y,
          .eye = eye,
          .top_left = forward + right * corner.x + down * corner.y,
          .right = right * pixel,
          .down = down * pixel,
          .pixel_angle = pixel};
}

}  // namespace diorama::renderer
