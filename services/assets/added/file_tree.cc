#include "services/assets/added/file_tree.h"

#include <system_error>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "platform/files/files.h"
#include "services/assets/import/zip_archive.h"

namespace diorama::assets {

FileTree FolderTree(const std::filesystem::path& folder) {
  std::error_code ignored;
  const auto top = std::filesystem::canonical(folder.empty() ? "." : folder, ignored);
  const auto read = [top](const std::string& name) -> absl::StatusOr<std::string> {
    std::error_code error;
    const std::filesystem::path real = std::filesystem::weakly_canonical(top / name, error);
    const std::filesystem::path within = real.lexically_relative(top);
    if (error || within.empty() || *within.begin() == "..") {
      return absl::InvalidArgumentError(absl::StrCat(name, " leads outside its folder"));
    }
    if (!std::filesystem::is_regular_file(real, error)) {
      return absl::NotFoundError(absl::StrCat(name, " is not there"));
    }
    return ReadFile(real, kMaxModelFileBytes);
  };
  return {.root = folder, .read = read};
}

absl::StatusOr<FileTree> ZipTree(const std::filesystem::path& file) {
  ASSIGN_OR_RETURN(const ZipArchive archive, ZipArchive::Open(file));
  FileTree tree{.root = file, .names = archive.Names()};
  std::erase_if(tree.names, [](const std::string& name) {
    return name.starts_with('/') || absl::StrContains("/" + name, "/.");
  });
  // An open archive cannot be shared with a child process.
  tree.read = [file](const std::string& name) -> absl::StatusOr<std::string> {
    ASSIGN_OR_RETURN(const ZipArchive again, ZipArchive::Open(file));
    return again.Read(name);
  };
  return tree;
}

}  // namespace diorama::assets
