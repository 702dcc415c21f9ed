#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

struct zip;

namespace diorama::assets {

// The most that one file of a model may hold, packed or not.
inline constexpr size_t kMaxModelFileBytes = size_t{200} << 20;

// A zip file, read without unpacking it to disk. Not thread-safe, but cheap to open again.
class ZipArchive {
 public:
  // INVALID_ARGUMENT, naming `path`, if it is no zip file.
  static absl::StatusOr<ZipArchive> Open(const std::filesystem::path& path);

  // Matches `name` in any letter case. NOT_FOUND if there is no such entry, and INVALID_ARGUMENT if
  // it is damaged or over kMaxModelFileBytes.
  absl::StatusOr<std::string> Read(const std::string& name) const;

  // Those of its files, in order.
  std::vector<std::string> Names() const;

 private:
  explicit ZipArchive(zip* archive);

  std::shared_ptr<zip> archive_;
};

}  // namespace diorama::assets
