#pragma once

#include <filesystem>
#include <fstream>
#include <mutex>
#include <string>
#include <utility>

#include "absl/status/status.h"

namespace diorama::cli {

// A file that grows by lines, each of which outlives this process once it is added. Thread-safe.
class AppendLog {
 public:
  explicit AppendLog(std::filesystem::path path) : path_(std::move(path)) {}

  const std::filesystem::path& path() const { return path_; }

  // A failure may leave half a line, so each later call repeats it, until Close().
  absl::Status Add(const std::string& line);

  // Call this before the file is replaced or removed. The next Add opens it again.
  void Close();

 private:
  std::filesystem::path path_;
  std::mutex mutex_;
  std::ofstream file_;
  absl::Status failure_;
};

}  // namespace diorama::cli
