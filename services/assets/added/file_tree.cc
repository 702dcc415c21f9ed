#include "services/assets/added/file_tree.h"

#include <array>
#include <memory>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "common/words.h"
#include "platform/files/files.h"
#include "services/assets/import/zip_archive.h"
#include "services/assets/library/folder_listing.h"

namespace diorama::assets {
namespace {

using Path = std::filesystem::path;

// Not "images" or "pictures": a model from a stranger must not draw in one's photographs.
constexpr std::array kTextureFolders = {"textures", "texture",   "tex",
                                        "maps",     "materials", "sourceimages"};
// A file that is given alone may lie in a home folder, with a great deal below it.
constexpr int kSearchDepth = 2;

bool IsTextureFolder(const Path& name) {
  return HasName(kTextureFolders, absl::AsciiStrToLower(name.string()));
}

Path RealFolder(const Path& folder) {
  std::error_code ignored;
  return std::filesystem::canonical(folder.empty() ? "." : folder, ignored);
}

absl::StatusOr<std::string> ReadWithin(const Path& top, const std::string& name, bool or_beside) {
  std::error_code error;
  const Path real = std::filesystem::weakly_canonical(top / name, error);
  const Path within = real.lexically_relative(top);
  const bool is_texture_beside = or_beside && IsPictureName(real) && within.has_parent_path() &&
                                 IsTextureFolder(*++within.begin());
  if (error || within.empty() || (*within.begin() == ".." && !is_texture_beside)) {
    return absl::InvalidArgumentError(absl::StrCat(name, " leads outside its folder"));
  }
  if (!std::filesystem::is_regular_file(real, error)) {
    return absl::NotFoundError(absl::StrCat(name, " is not there"));
  }
  return ReadFile(real, kMaxModelFileBytes);
}

// Each model holds a copy of the function, and so shares the names.
auto Lister(const std::vector<std::string>& names) {
  return [shared = std::make_shared<const std::vector<std::string>>(names)] { return *shared; };
}

}  // namespace

FileTree FolderTree(const Path& folder) {
  FileTree tree{.root = folder};
  for (const Path& file : FilesBelow(folder)) tree.names.push_back(file.lexically_relative(folder));
  tree.files = {
      [top = RealFolder(folder)](const std::string& name) { return ReadWithin(top, name, false); },
      Lister(tree.names)};
  return tree;
}

FileTree TreeAround(const Path& file) {
  const Path top = RealFolder(file.parent_path());
  const auto read = [top](const std::string& name) { return ReadWithin(top, name, true); };
  const auto list = [top] {
    std::vector<std::string> names;
    const auto add = [&](const Path& folder) {
      for (const Path& found : FilesBelow(folder, kSearchDepth)) {
        names.push_back(found.lexically_relative(top));
      }
    };
    add(top);
    std::error_code error;
    for (std::filesystem::directory_iterator other(top.parent_path(), error), end;
         !error && other != end; other.increment(error)) {
      if (IsTextureFolder(other->path().filename())) add(other->path());
    }
    return names;
  };
  return {.root = file.parent_path(), .files = {read, list}};
}

absl::StatusOr<FileTree> ZipTree(const std::filesystem::path& file) {
  ASSIGN_OR_RETURN(const ZipArchive archive, ZipArchive::Open(file));
  FileTree tree{.root = file, .names = archive.Names()};
  std::erase_if(tree.names, [](const std::string& name) {
    return name.starts_with('/') || absl::StrContains("/" + name, "/.");
  });
  // An open archive cannot be shared with a child process.
  tree.files.read = [file](const std::string& name) -> absl::StatusOr<std::string> {
    ASSIGN_OR_RETURN(const ZipArchive again, ZipArchive::Open(file));
    return again.Read(name);
  };
  tree.files.list = Lister(tree.names);
  return tree;
}

}  // namespace diorama::assets
