#include "common/mesh/texture_shelf.h"

#include <mutex>
#include <utility>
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
  std::vector<std::shared_ptr<const TextureShelf>> live;  // The latest first.
  for (auto shelf = shelves.rbegin(); shelf != shelves.rend(); ++shelf) {
    if (auto owned = shelf->lock()) live.push_back(std::move(owned));
  }
  if (live.empty()) return nullptr;
  const auto find = [live](const std::string& key) {
    std::string bytes;
    for (size_t i = 0; i < live.size() && bytes.empty(); ++i) bytes = live[i]->find(key);
    return bytes;
  };
  const auto keep = [live](const std::string& key, const std::string& bytes) {
    for (const auto& shelf : live) {
      if (shelf->keep) return shelf->keep(key, bytes);
    }
  };
  return std::make_shared<const TextureShelf>(TextureShelf{find, keep});
}

}  // namespace diorama
