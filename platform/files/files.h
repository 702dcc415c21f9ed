#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace diorama {

// A whole file or pipe. NOT_FOUND if it is missing, and INVALID_ARGUMENT if it is a folder, may not
// be read or is over `max_bytes`. Messages start with the path.
absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path, size_t max_bytes);

inline constexpr size_t kMaxSecretFileBytes = size_t{1} << 20;

// What the file at `path` holds, without the white space and byte order mark that editors add.
// INVALID_ARGUMENT, naming `flag`, if it cannot be read or is empty. No message quotes it.
absl::StatusOr<std::string> ReadSecret(const std::string& flag, const std::string& path);

// Writes beside `path` and renames, making folders as needed, so that readers and a crash of the
// process see the old file or the new one and never a part. Safe when several write at once.
// PERMISSION_DENIED if the place cannot be written, RESOURCE_EXHAUSTED if the disk is full.
absl::Status WriteFileAtomically(const std::filesystem::path& path, std::string_view bytes);

}  // namespace diorama
