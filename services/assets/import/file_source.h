#pragma once

#include <filesystem>
#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace diorama::assets {

// The most that one file of a model may hold, packed or not.
inline constexpr size_t kMaxModelFileBytes = size_t{200} << 20;

// All the files that a model may name, by relative paths. `read` refuses any other.
struct FileSource {
  std::function<absl::StatusOr<std::string>(const std::string& path)> read;
  // Those among which to seek a file that is not where it is said to be, in order. May be unset.
  std::function<std::vector<std::string>()> list;
  std::filesystem::path root;  // The folder or archive, as the user gave it.
};

// Follows a link only if it stays within `folder`.
FileSource FolderFiles(const std::filesystem::path& folder);

// For a file that is given alone: its folder, and the pictures in a folder beside that one whose
// name says that it holds textures.
FileSource FilesAround(const std::filesystem::path& file);

// A zip file, read without unpacking it to disk. Names match in any letter case; hidden files, and
// those with ".." in their paths, are not listed. Not thread-safe, but cheap to open again.
// INVALID_ARGUMENT, naming `file`, if it is no zip file.
absl::StatusOr<FileSource> OpenZip(const std::filesystem::path& file);

// The same, but opened again for each read, so that it can be shared with a child process.
absl::StatusOr<FileSource> ZipFiles(const std::filesystem::path& file);

// The regular files below `folder` in the order of their paths, but for hidden ones. Empty if there
// is no such folder. It goes at most `depth` folders down.
std::vector<std::filesystem::path> FilesBelow(const std::filesystem::path& folder,
                                              int depth = std::numeric_limits<int>::max());

// With no links or dots in it.
std::filesystem::path RealPath(const std::filesystem::path& path);

// In lower case, with its dot.
std::string ExtensionOf(const std::filesystem::path& path);

// By its extension, whether or not DecodeImage reads the format.
bool IsPictureName(const std::filesystem::path& path);

}  // namespace diorama::assets
