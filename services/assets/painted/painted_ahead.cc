#include "services/assets/painted/painted_ahead.h"

#include <algorithm>
#include <memory>
#include <string>

#include "common/mesh/texture_shelf.h"

namespace diorama::assets {
namespace {

std::string Find(const std::string& key) {
  const std::span<const PaintedTexture> all = PaintedAhead();
  const auto found = std::ranges::find(all, key, &PaintedTexture::key);
  return found == all.end() ? "" : std::string(found->bytes);
}

}  // namespace

void UsePaintedAhead() {
  static const auto kShelf = [] {
    auto shelf = std::make_shared<const TextureShelf>(TextureShelf{.find = Find});
    UseTextureShelf(shelf);
    return shelf;
  }();
}

}  // namespace diorama::assets
