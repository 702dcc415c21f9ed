#pragma once

#include <filesystem>
#include <string_view>
#include <utility>

#include "absl/status/status.h"

namespace diorama {

// What to tell the user of the errno `error`.
absl::Status WriteError(const std::filesystem::path& path, int error);

// A file that is written a piece at a time, and appears at its path whole or not at all. Errors are
// those of WriteFileAtomically.
class DraftFile {
 public:
  // How a draft is named, where it needs a name. A kill can leave one behind.
  static constexpr std::string_view kPrefix = ".draft-";

  struct Options {
    // Once published it outlasts a power cut, at the cost of waiting for the disk.
    bool durable = false;
    bool owner_only = false;
  };

  DraftFile(std::filesystem::path path, Options options)
      : path_(std::move(path)), options_(options) {}
  // Leaves nothing behind unless it was published.
  ~DraftFile();
  DraftFile(const DraftFile&) = delete;
  DraftFile& operator=(const DraftFile&) = delete;

  absl::Status Append(std::string_view bytes);
  absl::Status Publish();

 private:
  absl::Status Open();
  std::filesystem::path Folder() const;
  std::filesystem::path NewName() const;
  absl::Status GiveName();

  const std::filesystem::path path_;
  const Options options_;
  int file_ = -1;
  std::filesystem::path name_;  // Empty while it has none.
};

// WriteFileAtomically, for what cannot be made again.
absl::Status WriteFileDurably(const std::filesystem::path& path, std::string_view bytes);

}  // namespace diorama
