#pragma once

#include <filesystem>
#include <memory>

#include "common/mesh/texture_shelf.h"

namespace diorama::renderer {

// A shelf of at most 1,024 files in `folder`. Processes may share it. What is damaged is not found,
// and what cannot be written is not kept.
std::shared_ptr<const TextureShelf> OpenTextureFolder(const std::filesystem::path& folder);

}  // namespace diorama::renderer
