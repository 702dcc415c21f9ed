#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "common/bounds.h"
#include "common/space/room_message.h"

namespace diorama::placer {

inline constexpr double kMaxMetres = 100;

// CheckRange for a field of `message`.
inline absl::Status CheckField(double value, double least, double most, const std::string& message,
                               const char* field, const char* unit = "metres") {
  // Thousands of fields are checked in a request, so only a wrong one has its name put together.
  if (value >= least && value <= most) return absl::OkStatus();
  return CheckRange(absl::StrCat(message, ".", field), value, least, most, unit);
}

}  // namespace diorama::placer
