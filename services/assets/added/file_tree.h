#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "services/assets/import/model_files.h"

namespace diorama::assets {

// The files of a folder or an archive, behind a reader that cannot reach any others.
struct FileTree {
  std::filesystem::path root;  // As the user gave it.
  std::vector<std::string> names;
  FileSource files;
};

// Follows a link only if it stays within `folder`.
FileTree FolderTree(const std::filesystem::path& folder);

// For a file that is given alone: its folder, and the pictures in a folder beside that one whose
// name says that it holds textures. `names` is left empty.
FileTree TreeAround(const std::filesystem::path& file);

// Hidden files, and those with ".." in their paths, are not among the names.
absl::StatusOr<FileTree> ZipTree(const std::filesystem::path& file);

}  // namespace diorama::assets
