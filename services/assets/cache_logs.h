#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

namespace diorama::assets {

// Very many tiny things that can be made again. They are appended to 256 files, so a batch reads
// each file once, and an entry takes no file of its own. Any threads and processes may share the
// folder.
class CacheLogs {
 public:
  // A file that outgrows this loses its older half.
  static constexpr size_t kMaxLogBytes = size_t{64} << 10;

  // With an empty path, it keeps nothing.
  explicit CacheLogs(std::filesystem::path folder) : folder_(std::move(folder)) {}

  // Nothing if it is missing or damaged. A key is any bytes.
  std::optional<std::string> Read(const std::string& key);

  // A key must always come with the same bytes. A failure is ignored: it only costs time later.
  void Write(const std::string& key, const std::string& bytes) const;

 private:
  struct Log {
    std::mutex mutex;
    std::string text;  // As it was last read.
  };

  std::filesystem::path PathOf(const std::string& name) const;

  const std::filesystem::path folder_;
  std::array<Log, 256> logs_;
};

}  // namespace diorama::assets
