#pragma once

#include <vector>

#include "common/mesh/image.h"
#include "glm/vec2.hpp"
#include "glm/vec4.hpp"

namespace diorama::renderer {

// An image that repeats, with its halvings (Williams, "Pyramidal Parametrics", 1983).
class TextureMap {
 public:
  // Colours are sRGB with alpha. Numbers are four plain values.
  enum class Holds { kColours, kNumbers };

  explicit TextureMap(Image image, Holds holds = Holds::kColours);

  // The linear colour and alpha around `uv`, averaged over a spot of this width in uv.
  glm::vec4 At(glm::vec2 uv, float spot) const;

  // The numbers there, from 0 to 1.
  glm::vec4 NumbersAt(glm::vec2 uv, float spot) const;

  glm::vec4 average() const { return average_; }

 private:
  template <auto kRead>
  glm::vec4 Sample(glm::vec2 uv, float spot) const;

  std::vector<Image> levels_;
  float side_;  // In pixels.
  glm::vec4 average_;
};

}  // namespace diorama::renderer
