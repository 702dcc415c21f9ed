#pragma once

#include <optional>
#include <string_view>

#include "glm/vec3.hpp"

namespace diorama {

// "#rrggbb" as sRGB from 0 to 1, which is what images hold. Nothing for any other text.
std::optional<glm::vec3> ParseSrgb(std::string_view text);

// 0xrrggbb as sRGB from 0 to 1.
constexpr glm::vec3 Srgb(unsigned hex) {
  return {static_cast<float>(hex >> 16 & 255) / 255, static_cast<float>(hex >> 8 & 255) / 255,
          static_cast<float>(hex & 255) / 255};
}

// A Material's colours are linear.
glm::vec3 SrgbToLinear(glm::vec3 srgb);
glm::vec3 LinearToSrgb(glm::vec3 linear);

}  // namespace diorama
