#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "services/assets/import/mesh_import.h"

namespace diorama::assets {

// The files of a folder or an archive, behind a reader that cannot reach any others.
struct FileTree {
  std::filesystem::path root;  // As the user gave it.
  std::vector<std::string> names;
  FileReader read;
};

// Follows a link only if it stays within `folder`. `names` is left empty.
FileTree FolderTree(const std::filesystem::path& folder);

// Hidden files, and those with ".." in their paths, are not among the names.
absl::StatusOr<FileTree> ZipTree(const std::filesystem::path& file);

}  // namespace diorama::assets
