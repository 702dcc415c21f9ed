#include "services/assets/import/texture_import.h"

#include <algorithm>

#include "common/mesh/image.h"
#include "glm/geometric.hpp"

namespace diorama::assets {

int TextureBudget(glm::vec3 size) {
  const float diagonal = glm::length(size);
  if (diagonal < 0.25F) return 128;
  return diagonal < 1.2F ? 256 : 512;
}

std::optional<ImportedTexture> ImportTexture(std::string_view bytes, int side) {
  const absl::StatusOr<Image> original = DecodeImage(bytes);
  if (!original.ok()) return std::nullopt;
  const Image image =
      ResizeImage(*original, std::min(original->width, side), std::min(original->height, side));
  if (HasAlpha(image)) return ImportedTexture{EncodePng(image), true};
  return ImportedTexture{EncodeJpeg(image), false};
}

}  // namespace diorama::assets
