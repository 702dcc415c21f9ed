#pragma once

#include <filesystem>
#include <vector>

namespace diorama::assets {

// The regular files below `folder` in the order of their paths, but for hidden ones. Empty if there
// is no such folder.
std::vector<std::filesystem::path> FilesBelow(const std::filesystem::path& folder);

}  // namespace diorama::assets
