#pragma once

#include <cstddef>
#include <string>

#include "absl/status/status.h"
#include "common/status.h"

namespace diorama {

// INVALID_ARGUMENT, which names a request's `field`, if its `text` has more than `most` bytes.
inline absl::Status CheckLength(const char* field, const std::string& text, size_t most) {
  if (text.size() <= most) return absl::OkStatus();
  return Invalid(field, ": it may have at most ", most, " bytes; shorten it");
}

}  // namespace diorama
