#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "common/status.h"
#include "platform/blobs/content_hash.h"

namespace diorama {

inline constexpr size_t kMaxBlobBytes = size_t{256} << 20;

// Large things, named by their ContentHash. Thread-safe, and several processes may share one.
class BlobStore {
 public:
  virtual ~BlobStore() = default;

  // Stores `bytes` and returns their hash. Storing them again is harmless.
  virtual absl::StatusOr<std::string> Put(std::string_view bytes) = 0;

  // The same for what cannot be made again, such as a user's own model: it never expires. A store
  // in which nothing expires need not override it.
  virtual absl::StatusOr<std::string> Keep(std::string_view bytes) { return Put(bytes); }

  // NOT_FOUND if the blob was never stored, has expired or was damaged: make it again.
  // INVALID_ARGUMENT if `hash` is no hash.
  virtual absl::StatusOr<std::string> Get(const std::string& hash) = 0;

  // Cheap: it does not read the blob.
  virtual bool Contains(const std::string& hash) = 0;
};

// The checks and errors that every BlobStore has in common.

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
