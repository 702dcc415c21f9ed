#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

struct gzFile_s;

namespace diorama::expander {

// Streams a file or pipe, plain or gzip, in a fixed amount of memory. Errors start with its name.
class LineReader {
 public:
  static absl::StatusOr<LineReader> Open(const std::filesystem::path& path);

  // The start of the file, without using it up.
  absl::StatusOr<absl::string_view> Peek();

  // The whole file, if no line has been taken.
  absl::StatusOr<std::string> ReadAll(size_t max_bytes);

  // Sets `line`, without its end, until the next call. False at the end of the file. A gzip file
  // that is cut off is an error.
  absl::StatusOr<bool> Next(absl::string_view& line);

  // Whether the last line had a line end.
  bool line_ended() const { return line_ended_; }
  int64_t line_number() const { return line_number_; }
  // 0 to 1; 0 for a pipe.
  double share_read() const;

 private:
  // Moves what is left to the front of the buffer, and reads more after it.
  absl::Status Fill();

  std::string name_;
  std::shared_ptr<gzFile_s> file_;
  uintmax_t file_bytes_ = 0;
  std::vector<char> buffer_;
  absl::string_view unread_;
  bool exhausted_ = false;
  bool line_ended_ = true;
  int64_t line_number_ = 0;
};

}  // namespace diorama::expander
