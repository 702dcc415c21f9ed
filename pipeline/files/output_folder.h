#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "pipeline/files/own_files.h"

namespace diorama::pipeline {

// Whether `folder` can be made and written, so that no work is wasted. It leaves nothing behind.
absl::Status CheckOutputFolder(const std::filesystem::path& folder);

// Writes all of the files or none: they get their names only when each is complete, and Ctrl-C
// waits for that. The files named in `gone` are removed at that moment.
absl::Status WriteTogether(const std::filesystem::path& folder,
                           const std::vector<OutputFile>& files,
                           const std::vector<std::string>& gone = {});

// Writes all or none, and removes the files of the same stem that show something else, with a note
// for each. Without `overwrite` it refuses to touch one that may hold someone's work. A hidden file
// there records which are Diorama's.
absl::StatusOr<std::vector<std::string>> WriteOutput(const std::filesystem::path& folder,
                                                     Output output, bool overwrite);

}  // namespace diorama::pipeline
