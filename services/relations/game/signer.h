#pragma once

#include <mutex>
#include <string>

#include "absl/status/statusor.h"
#include "platform/store/store.h"

namespace diorama::relations::game {

// Signs with a secret that the first replica to need it puts in the store. Thread-safe.
class Signer {
 public:
  explicit Signer(Store& store) : store_(store) {}

  // HMAC-SHA-256, in hex.
  absl::StatusOr<std::string> Sign(const std::string& text) const;

  // "1.<player>.<signature>", where 1 is the format.
  absl::StatusOr<std::string> TokenFor(const std::string& player) const;
  // PERMISSION_DENIED unless TokenFor made it.
  absl::StatusOr<std::string> PlayerOf(const std::string& token) const;

 private:
  absl::StatusOr<std::string> Secret() const;

  Store& store_;
  mutable std::mutex mutex_;
  mutable std::string secret_;
};

}  // namespace diorama::relations::game
