#pragma once

#include <functional>
#include <memory>
#include <string>

namespace diorama {

// Where painted textures outlast a process. Both functions are called from many threads.
struct TextureShelf {
  // What was kept under `key`, or nothing.
  std::function<std::string(const std::string& key)> find;
  std::function<void(const std::string& key, const std::string& bytes)> keep;
};

// MakeTexture uses the latest shelf that still has an owner. It changes no result.
void UseTextureShelf(const std::shared_ptr<const TextureShelf>& shelf);

// Null if there is none.
std::shared_ptr<const TextureShelf> CurrentTextureShelf();

}  // namespace diorama
