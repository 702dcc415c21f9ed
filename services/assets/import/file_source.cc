#include "services/assets/import/file_source.h"

#include <zip.h>

#include <algorithm>
#include <array>
#include <memory>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "common/status.h"
#include "common/words.h"
#include "platform/files/files.h"

namespace diorama::assets {
namespace {

using Path = std::filesystem::path;

constexpr std::array kPictureExtensions = {".png", ".jpg",  ".jpeg", ".webp", ".bmp",
                                           ".gif", ".tga",  ".psd",  ".tif",  ".tiff",
                                           ".dds", ".ktx2", ".exr",  ".avif"};
// Not "images" or "pictures": a model from a stranger must not draw in one's photographs.
constexpr std::array kTextureFolders = {"textures", "texture",   "tex",
                                        "maps",     "materials", "sourceimages"};
// A file that is given alone may lie in a home folder, with a great deal below it.
constexpr int kSearchDepth = 2;

bool IsTextureFolder(const Path& name) {
  return HasName(kTextureFolders, absl::AsciiStrToLower(name.string()));
}

absl::StatusOr<std::string> ReadWithin(const Path& top, const std::string& name, bool or_beside) {
  std::error_code error;
  const Path real = std::filesystem::weakly_canonical(top / name, error);
  const Path within = real.lexically_relative(top);
  const bool is_texture_beside = or_beside && IsPictureName(real) && within.has_parent_path() &&
                                 IsTextureFolder(*++within.begin());
  if (error || within.empty() || (*within.begin() == ".." && !is_texture_beside)) {
    return Invalid(name, " leads outside its folder");
  }
  if (!std::filesystem::is_regular_file(real, error))
    return absl::NotFoundError(name + " is not there");
  return ReadFile(real, kMaxModelFileBytes);
}

absl::StatusOr<std::string> ReadEntry(zip_t* archive, const std::string& name) {
  zip_stat_t entry;
  if (zip_stat(archive, name.c_str(), 0, &entry) != 0 &&
      zip_stat(archive, name.c_str(), ZIP_FL_NOCASE, &entry) != 0) {
    return absl::NotFoundError(name + " is not in the archive");
  }
  if (entry.size > kMaxModelFileBytes) {
    return Invalid(name, " is over the limit of ", kMaxModelFileBytes >> 20, " MB");
  }
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
      zip_fopen_index(archive, entry.index, 0), zip_fclose);
  std::string bytes(entry.size, '\0');
  // libzip checks the CRC when a read meets the end.
  char past_end = 0;
  if (file == nullptr || zip_fread(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes) ||
      zip_fread(file.get(), &past_end, 1) != 0) {
    return Invalid(name, " is damaged or has a password");
  }
  return bytes;
}

// Each model holds a copy of the function, and so shares the names.
auto Lister(const std::vector<std::string>& names) {
  return [shared = std::make_shared<const std::vector<std::string>>(names)] { return *shared; };
}

}  // namespace

FileSource FolderFiles(const Path& folder) {
  std::vector<std::string> names;
  for (const Path& file : FilesBelow(folder)) names.push_back(file.lexically_relative(folder));
  return {
      [top = RealPath(folder)](const std::string& name) { return ReadWithin(top, name, false); },
      Lister(names), folder};
}

FileSource FilesAround(const Path& file) {
  const Path top = RealPath(file.parent_path());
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
  return {read, list, file.parent_path()};
}

absl::StatusOr<FileSource> OpenZip(const Path& file) {
  int code = 0;
  zip_t* opened = zip_open(file.c_str(), ZIP_RDONLY, &code);
  if (opened == nullptr) {
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    const absl::Cleanup free_error = [&] { zip_error_fini(&error); };
    return Invalid(file.string(), ": ", zip_error_strerror(&error));
  }
  const std::shared_ptr<zip_t> archive(opened, zip_discard);
  const auto list = [archive] {
    std::vector<std::string> names;
    for (zip_int64_t i = 0; i < zip_get_num_entries(archive.get(), 0); ++i) {
      if (const char* name = zip_get_name(archive.get(), i, 0)) names.emplace_back(name);
    }
    std::erase_if(names, [](const std::string& name) {
      return name.starts_with('/') || name.ends_with('/') || absl::StrContains("/" + name, "/.");
    });
    std::ranges::sort(names);
    return names;
  };
  return FileSource{[archive](const std::string& name) { return ReadEntry(archive.get(), name); },
                    list, file};
}

absl::StatusOr<FileSource> ZipFiles(const Path& file) {
  ASSIGN_OR_RETURN(const FileSource archive, OpenZip(file));
  const auto read = [file](const std::string& name) -> absl::StatusOr<std::string> {
    ASSIGN_OR_RETURN(const FileSource again, OpenZip(file));
    return again.read(name);
  };
  return FileSource{read, Lister(archive.list()), file};
}

Path RealPath(const Path& path) {
  std::error_code ignored;
  return std::filesystem::weakly_canonical(path.empty() ? "." : path, ignored);
}

std::string ExtensionOf(const Path& path) {
  return absl::AsciiStrToLower(path.extension().string());
}

bool IsPictureName(const Path& path) { return HasName(kPictureExtensions, ExtensionOf(path)); }

std::vector<Path> FilesBelow(const Path& folder, int depth) {
  std::vector<Path> files;
  std::error_code error;
  std::filesystem::recursive_directory_iterator entry(
      folder, std::filesystem::directory_options::skip_permission_denied, error);
  for (; !error && entry != std::filesystem::end(entry); entry.increment(error)) {
    std::error_code ignored;
    if (entry.depth() >= depth) entry.disable_recursion_pending();
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file(ignored)) {
      files.push_back(entry->path());
    }
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace diorama::assets
