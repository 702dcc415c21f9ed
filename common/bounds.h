// Checks of a number that a user gave. Errors are INVALID_ARGUMENT, and name the field.
#pragma once

#include <cstdint>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "common/status.h"

namespace diorama {

// Not a number is out of every range.
inline absl::Status CheckRange(absl::string_view field, double value, double low, double high,
                               absl::string_view unit = "") {
  if (value >= low && value <= high) return absl::OkStatus();
  return Invalid(field, " is ", value, "; it must be from ", low, " to ", high,
                 unit.empty() ? "" : " ", unit);
}

inline absl::Status CheckCount(absl::string_view field, int64_t count, int64_t limit) {
  if (count <= limit) return absl::OkStatus();
  return Invalid(field, " has ", count, " items, over the limit of ", limit);
}

}  // namespace diorama
