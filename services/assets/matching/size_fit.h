#pragma once

#include "glm/vec3.hpp"

namespace diorama::assets {

// How a model that is not parametric is scaled to stand for a thing.
struct SizeFit {
  glm::vec3 size{0.0F};
  float scale = 1;  // Of its own size, on the whole.
  // 0 to 1: how near it comes to the typical size, on its worst side.
  float likeness = 1;
};

// Scales a model of `own` size as near to `typical` as mild distortion allows. It is never higher,
// and only a little wider or deeper; not at all if it must be `flush` with its neighbours.
SizeFit FitSize(glm::vec3 own, glm::vec3 typical, bool flush);

// 0 to 1: the ratio of two sizes on the side where they differ most. A centimetre or two hardly
// counts.
float Likeness(glm::vec3 a, glm::vec3 b);

}  // namespace diorama::assets
