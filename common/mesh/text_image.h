#pragma once

#include <string_view>

#include "absl/status/statusor.h"
#include "common/mesh/image.h"

namespace diorama {

// Colours are sRGB from 0 to 1.
struct TextStyle {
  int width = 256;
  int height = 128;
  glm::vec3 ink{0.1F};
  glm::vec3 paper{1.0F};
  int max_lines = 3;
};

// UTF-8 `text`, centred, broken at spaces and as large as fits within a small margin. `font` is
// the bytes of a trusted TrueType file: DATA_LOSS if it is none.
absl::StatusOr<Image> TextImage(std::string_view text, std::string_view font,
                                const TextStyle& style = {});

}  // namespace diorama
