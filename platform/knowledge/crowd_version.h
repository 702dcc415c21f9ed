#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "platform/store/store.h"

namespace diorama {

// Names the set of relations that the crowd has accepted by now. It is apart from the manifest
// because it changes often, and nothing need open again: each request says which set it is for.
inline constexpr char kCrowdVersionKey[] = "crowd/version";

// Empty while nothing is accepted.
inline absl::StatusOr<std::string> ReadCrowdVersion(Store& store) {
  const absl::StatusOr<std::optional<std::string>> version = store.Get(kCrowdVersionKey);
  if (!version.ok()) return version.status();
  return version->value_or("");
}

}  // namespace diorama
