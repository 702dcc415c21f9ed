#pragma once

#include <filesystem>
#include <limits>
#include <vector>

namespace diorama::assets {

// The regular files below `folder` in the order of their paths, but for hidden ones. Empty if there
// is no such folder.
// It goes at most `depth` folders down.
std::vector<std::filesystem::path> FilesBelow(const std::filesystem::path& folder,
                                              int depth = std::numeric_limits<int>::max());

}  // namespace diorama::assets
