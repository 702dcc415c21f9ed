#pragma once

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"

namespace diorama {

// INVALID_ARGUMENT, with the parts joined as its message.
template <typename... Parts>
absl::Status Invalid(const Parts&... parts) {
  return absl::InvalidArgumentError(absl::StrCat(parts...));
}

}  // namespace diorama
