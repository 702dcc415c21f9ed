#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "cli/command.h"
#include "cli/own_files.h"

namespace diorama::cli {

// Whether `folder` can be made and written, so that no work is wasted. It leaves nothing behind.
absl::Status CheckOutputFolder(const std::filesystem::path& folder);

// Writes all of the files or none: they get their names only when each is complete, and Ctrl-C
// waits for that. The files named in `gone` are removed at that moment.
absl::Status WriteTogether(const std::filesystem::path& folder,
                           const std::vector<OutputFile>& files,
                           const std::vector<std::string>& gone = {});

Parameter OverwriteFlag();

// Writes into the folder of --out, all or none, and removes the files of the same stem that show
// something else. Without --overwrite it refuses to touch one that may hold someone's work. A
// hidden file there records which are Diorama's.
absl::Status WriteOutput(const Arguments& arguments, const Output& output);

// For a flag that names a file: refuses one that is there and does not start with `start`, as those
// of its kind do, unless --overwrite is given.
absl::Status CheckOutputFile(const Arguments& arguments, const std::string& path,
                             std::string_view start);

}  // namespace diorama::cli
