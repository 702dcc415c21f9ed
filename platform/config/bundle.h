// A bundle is a folder with all that scenes are made from (docs/library.md). Its index lists its
// files, and holds the values of the store that name what users have added.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "platform/config/environment.h"

namespace diorama {

inline constexpr int kBundleFormat = 1;
inline constexpr char kBundleIndexFile[] = "bundle.txt";
inline constexpr char kBundleBlobsFolder[] = "blobs";

struct BundleIndex {
  struct File {
    std::string path;  // Within the bundle, with forward slashes.
    size_t size = 0;
    // Of its bytes. 0 for a file that is checked as it is used, as archives and blobs are.
    uint32_t checksum = 0;
  };

  std::vector<File> files;
  std::map<std::string, std::string> values;

  // As it is stored.
  std::string Text() const;
};

// Never 0.
uint32_t BundleChecksum(std::string_view bytes);

// Reads the index, and no other file. Its errors are those of LibraryEnvironment.
absl::StatusOr<BundleIndex> ReadBundleIndex(const std::filesystem::path& bundle);

// `environment` with the knowledge, votes and models of `folders.bundle`, if that is set, in place
// of those in its store. They cannot be changed. The bundle is checked at the store's first use.
Environment WithBundle(Environment environment);

}  // namespace diorama
