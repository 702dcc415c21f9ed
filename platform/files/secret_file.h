#pragma once

#include <cstddef>
#include <string>

#include "absl/status/statusor.h"

namespace diorama {

inline constexpr size_t kMaxSecretFileBytes = size_t{1} << 20;

// What the file at `path` holds, without the white space and byte order mark that editors add.
// INVALID_ARGUMENT, naming `flag`, if it cannot be read or is empty. No message quotes it.
absl::StatusOr<std::string> ReadSecret(const std::string& flag, const std::string& path);

}  // namespace diorama
