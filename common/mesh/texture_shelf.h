#pragma once

#include <functional>
#include <memory>
#include <string>

namespace diorama {

// Where painted textures outlast a process. Both functions are called from many threads.
struct TextureShelf {
  // What was kept under `key`, or nothing.
  std::function<std::string(const std::string& key)> find;
  // Unset if the shelf is only read.
  std::function<void(const std::string& key, const std::string& bytes)> keep;
};

// MakeTexture looks on each shelf that still has an owner, and keeps on the latest. That changes
// no result.
void UseTextureShelf(const std::shared_ptr<const TextureShelf>& shelf);

// All of those as one. Null if there is none.
std::shared_ptr<const TextureShelf> CurrentTextureShelf();

}  // namespace diorama
