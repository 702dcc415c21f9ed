// The checks and errors that every BlobStore has in common.
#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace diorama {

// The hash of `bytes`, or INVALID_ARGUMENT if they are too large for a blob.
absl::StatusOr<std::string> NameBlob(std::string_view bytes);

// INVALID_ARGUMENT if `hash` is no hash.
absl::Status CheckBlobName(const std::string& hash);

absl::Status NoSuchBlob(const std::string& hash);

}  // namespace diorama
