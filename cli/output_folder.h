#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"

namespace diorama::cli {

struct OutputFile {
  std::string name;
  std::string_view bytes;
};

// Whether `folder` can be made and written, so that no work is wasted. It leaves nothing behind.
absl::Status CheckOutputFolder(const std::filesystem::path& folder);

// Writes all of the files or none: they get their names only when each is complete, and Ctrl-C
// waits for that.
absl::Status WriteTogether(const std::filesystem::path& folder,
                           const std::vector<OutputFile>& files);

}  // namespace diorama::cli
