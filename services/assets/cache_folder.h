#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>

namespace diorama::assets {

// Small things that can be made again, a file each. Any threads and processes may share one.
class CacheFolder {
 public:
  struct Entry {
    std::string bytes;
    std::chrono::seconds age{0};
  };

  // With an empty path, it keeps nothing.
  explicit CacheFolder(std::filesystem::path folder) : folder_(std::move(folder)) {}

  // Nothing if it is missing or damaged. A key is any bytes.
  std::optional<Entry> Read(const std::string& key) const;

  // A failure is ignored: it only costs time later.
  void Write(const std::string& key, const std::string& bytes) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace diorama::assets
