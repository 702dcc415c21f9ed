#include "common/mesh/texture_shelf.h"

#include <mutex>
#include <vector>

namespace diorama {
namespace {

std::mutex mutex;
std::vector<std::weak_ptr<const TextureShelf>> shelves;

}  // namespace

void UseTextureShelf(const std::shared_ptr<const TextureShelf>& shelf) {
  const std::lock_guard lock(mutex);
  std::erase_if(shelves, [](const auto& other) { return other.expired(); });
  shelves.push_back(shelf);
}

std::shared_ptr<const TextureShelf> CurrentTextureShelf() {
  const std::lock_guard lock(mutex);
  for (; !shelves.empty(); shelves.pop_back()) {
    if (auto shelf = shelves.back().lock()) return shelf;
  }
  return nullptr;
}

}  // namespace diorama
