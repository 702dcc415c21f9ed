#pragma once

#include <cmath>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "services/placer/space/geometry.h"

namespace diorama::placer {

inline constexpr double kMaxMetres = 100;

inline Mm ToMm(double metres) { return static_cast<Mm>(std::lround(metres * 1000)); }
inline double ToMetres(Mm length) { return length / 1000.0; }

// INVALID_ARGUMENT, naming the field, unless `value` is a number from `least` to `most`.
inline absl::Status CheckRange(double value, double least, double most, const std::string& message,
                               const char* field, const char* unit = " metres") {
  if (value >= least && value <= most) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(message, ".", field, " is ", value,
                                                 "; it must be from ", least, " to ", most, unit));
}

}  // namespace diorama::placer
