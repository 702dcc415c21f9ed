#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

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

}  // namespace diorama
