#include "services/assets/added/frame_detection.h"

#include <algorithm>
#include <cmath>

#include "glm/common.hpp"
#include "glm/exponential.hpp"
#include "glm/geometric.hpp"

namespace diorama::assets {
namespace {

// Misfits are natural logarithms of ratios.

// A model is only stood up another way than is usual if that fits this much better.
constexpr float kAxisDoubt = 0.2F;
// Each unit must fit this much better than the likelier one before it.
constexpr float kUnitDoubt = 0.1F;
// A real thing is within a factor of two of its typical size.
constexpr float kMostUnitMisfit = 0.7F;
constexpr float kLongestInARoomMetres = 6;
// A thinner side says nothing more about a shape: this share of its diagonal.
constexpr float kThinShare = 0.05F;

// Height, and the longer and shorter of the other sides, over the diagonal.
glm::vec3 Shape(glm::vec3 size, Up up) {
  if (up == Up::kZ) std::swap(size.y, size.z);
  const glm::vec3 sides(size.y, std::max(size.x, size.z), std::min(size.x, size.z));
  return glm::log(sides / glm::length(size) + kThinShare);
}

Up DetectUp(glm::vec3 extent, Up usual, glm::vec3 typical) {
  const auto misfit = [&](Up up) {
    return glm::distance(Shape(extent, up), Shape(typical, Up::kY));
  };
  const Up other = usual == Up::kY ? Up::kZ : Up::kY;
  return misfit(other) + kAxisDoubt < misfit(usual) ? other : usual;
}

float DetectUnit(glm::vec3 extent, glm::vec3 typical) {
  const float exact = glm::length(typical) / glm::length(extent);
  float best = exact;
  float best_misfit = kMostUnitMisfit + kUnitDoubt;
  for (const Unit& unit : kUnits) {
    const float misfit = std::abs(std::log(unit.metres / exact));
    if (misfit + kUnitDoubt >= best_misfit) continue;
    best = unit.metres;
    best_misfit = misfit;
  }
  return best;
}

float GuessUnit(glm::vec3 extent) {
  const float longest = std::max({extent.x, extent.y, extent.z});
  for (const Unit& unit : kUnits) {
    if (longest * unit.metres <= kLongestInARoomMetres) return unit.metres;
  }
  return 1;
}

}  // namespace

bool IsBelievable(glm::vec3 size, const std::optional<glm::vec3>& typical) {
  // An inch is a 39th of a metre.
  constexpr float kMostRatio = 20;
  const float length = glm::length(size);
  if (!typical) return length > 0.005F && length < 50;
  const float ratio = length / glm::length(*typical);
  return ratio < kMostRatio && ratio > 1 / kMostRatio;
}

bool StandsOnOrigin(const Box& box, Up up) {
  const auto rests = [&](int axis) { return std::abs(box.low[axis]) < 0.01F * box.size()[axis]; };
  return rests(up == Up::kY ? 1 : 2) && !rests(up == Up::kY ? 2 : 1);
}

Frame DetectFrame(glm::vec3 extent, Up usual, const Description& description,
                  const std::optional<glm::vec3>& typical) {
  return {description.up.value_or(typical ? DetectUp(extent, usual, *typical) : usual),
          description.metres_per_unit.value_or(typical ? DetectUnit(extent, *typical)
                                                       : GuessUnit(extent))};
}

}  // namespace diorama::assets
