#include "services/assets/matching/size_fit.h"

#include <algorithm>
#include <limits>

#include "glm/common.hpp"

namespace diorama::assets {
namespace {

// The most that one axis is scaled more than another. Nobody knows a table's proportions, but
// everyone knows a bottle's.
constexpr float kFurnitureDistortion = 1.38F;
constexpr float kSmallThingDistortion = 1.18F;
constexpr float kSmallThingMetres = 0.5F;
// How much wider or deeper than is typical a model may be, to be less distorted.
constexpr float kOversize = 1.1F;
constexpr float kOversizeMetres = 0.02F;
// A side that is this thin can be pressed flat unnoticed: a rug's height, a picture's depth.
constexpr float kThinMetres = 0.03F;

float Longest(glm::vec3 size) { return std::max({size.x, size.y, size.z}); }

}  // namespace

float Likeness(glm::vec3 a, glm::vec3 b) {
  constexpr float kPaddingMetres = 0.04F;
  const glm::vec3 ratio = (glm::min(a, b) + kPaddingMetres) / (glm::max(a, b) + kPaddingMetres);
  return std::min({ratio.x, ratio.y, ratio.z});
}

SizeFit FitSize(glm::vec3 own, glm::vec3 typical, bool flush) {
  const float distortion =
      Longest(typical) < kSmallThingMetres ? kSmallThingDistortion : kFurnitureDistortion;
  const glm::vec3 exact = typical / own;
  const auto is_thin = [&](int axis) {
    return std::min(own[axis], typical[axis]) <= kThinMetres && own[axis] * 4 < Longest(own);
  };
  float least = std::numeric_limits<float>::max();
  float most = 0;
  float limit = least;
  for (int axis = 0; axis < 3; ++axis) {
    if (is_thin(axis)) continue;
    least = std::min(least, exact[axis]);
    most = std::max(most, exact[axis]);
    const float oversize = flush || axis == 1 ? 1 : kOversize + kOversizeMetres / typical[axis];
    limit = std::min(limit, exact[axis] * oversize);
  }
  const float low = std::clamp(most / distortion, least, limit);
  SizeFit fit{.scale = low};
  for (int axis = 0; axis < 3; ++axis) {
    const float scale = std::min(exact[axis], low * distortion);
    fit.size[axis] = own[axis] * (is_thin(axis) ? scale : std::max(scale, low));
  }
  fit.likeness = Likeness(fit.size, typical);
  return fit;
}

}  // namespace diorama::assets
