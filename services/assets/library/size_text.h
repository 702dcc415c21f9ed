#pragma once

#include <optional>

#include "absl/strings/string_view.h"
#include "glm/vec3.hpp"

namespace diorama::assets {

// No side of a model is shorter or longer, in metres.
inline constexpr float kShortestSide = 0.001F;
inline constexpr float kLongestSide = 100.0F;

// Width, height and depth in metres: "0.6 x 0.9 x 0.5". Nothing for other text, or a side that is
// out of range.
std::optional<glm::vec3> ParseSize(absl::string_view text);

}  // namespace diorama::assets
