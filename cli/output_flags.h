// The flags that say where a command writes.
#pragma once

#include <filesystem>
#include <fstream>

#include "cli/command.h"
#include "common/status.h"

namespace diorama::cli {

inline const Parameter kOutFlag = {"--out", "DIR", "Where the files go; by default, here"};
inline const Parameter kOverwriteFlag = {
    "--overwrite", "", "Replace files even if they are not Diorama's, or have been edited"};

// For a flag that names a file: refuses one that is there and does not start with `start`, as those
// of its kind do, unless --overwrite is given.
inline absl::Status CheckOutputFile(const Arguments& arguments, const std::string& path,
                                    std::string_view start) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (arguments.Has("--overwrite") || !fs::exists(path, error)) return absl::OkStatus();
  if (fs::is_regular_file(path, error)) {
    std::string found(start.size(), '\0');
    std::ifstream(path).read(found.data(), std::ssize(found));
    if (found == start || fs::is_empty(path, error)) return absl::OkStatus();
  }
  return Invalid(path,
                 ": is there, and is not of this command; name another file, or add --overwrite");
}

}  // namespace diorama::cli
