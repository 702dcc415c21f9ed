#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "glm/vec3.hpp"

namespace diorama::assets {

struct ImportedTexture {
  std::string file;  // A PNG if it has alpha, else a JPEG.
  bool has_alpha = false;
};

// The pixels a side that the textures of a thing of this size deserve.
int TextureBudget(glm::vec3 size);

// Shrinks a picture in any common format to at most `side` pixels each way. Empty if `bytes` are no
// picture that DecodeImage reads.
std::optional<ImportedTexture> ImportTexture(std::string_view bytes, int side);

}  // namespace diorama::assets
