#pragma once

#include <filesystem>
#include <memory>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace diorama {

// A read-only file whose pages are read as they are touched, so that opening costs the same at any
// size. Replace such a file by renaming, never by writing into it. Copies share the mapping.
class MappedFile {
 public:
  // NOT_FOUND if it is missing. Messages start with the path.
  static absl::StatusOr<MappedFile> Open(const std::filesystem::path& path);

  absl::string_view bytes() const { return {static_cast<const char*>(start_.get()), size_}; }

 private:
  std::shared_ptr<void> start_;
  size_t size_ = 0;
};

}  // namespace diorama
