// The checks and errors that every BlobStore has in common.
#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "common/status.h"
#include "platform/blobs/blob_store.h"
#include "platform/blobs/content_hash.h"

namespace diorama {

// The hash of `bytes`, or INVALID_ARGUMENT if they are too large for a blob.
inline absl::StatusOr<std::string> NameBlob(std::string_view bytes) {
  if (bytes.size() <= kMaxBlobBytes) return ContentHash(bytes);
  return Invalid("a blob of ", bytes.size(), " bytes is over the limit of ", kMaxBlobBytes);
}

// INVALID_ARGUMENT if `hash` is no hash.
inline absl::Status CheckBlobName(const std::string& hash) {
  return IsContentHash(hash) ? absl::OkStatus() : Invalid("a hash is 32 lower-case hex digits");
}

inline absl::Status NoSuchBlob(const std::string& hash) {
  return absl::NotFoundError("no blob " + hash);
}

}  // namespace diorama
