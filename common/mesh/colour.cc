#include "common/mesh/colour.h"

#include <charconv>
#include <cmath>

namespace diorama {
namespace {

float Decode(float v) { return v <= 0.04045F ? v / 12.92F : std::pow((v + 0.055F) / 1.055F, 2.4F); }

float Encode(float v) {
  return v <= 0.0031308F ? v * 12.92F : 1.055F * std::pow(v, 1 / 2.4F) - 0.055F;
}

}  // namespace

std::optional<glm::vec3> ParseSrgb(std::string_view text) {
  if (text.size() != 7 || text.front() != '#') return std::nullopt;
  unsigned hex = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data() + 1, end, hex, 16).ptr != end) return std::nullopt;
  return Srgb(hex);
}

glm::vec3 SrgbToLinear(glm::vec3 srgb) { return {Decode(srgb.r), Decode(srgb.g), Decode(srgb.b)}; }

glm::vec3 LinearToSrgb(glm::vec3 linear) {
  return {Encode(linear.r), Encode(linear.g), Encode(linear.b)};
}

}  // namespace diorama
