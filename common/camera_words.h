#pragma once

#include <array>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace diorama {

// The camera that a picture is taken with.
struct CameraChoice {
  enum class Kind { kOverview, kEye, kOwn };

  Kind kind = Kind::kOverview;
  // The caller's own, in metres.
  std::array<double, 3> place{};
  std::array<double, 3> target{};
};

// From "overview" or nothing, "eye", or "X,Y,Z:X,Y,Z". INVALID_ARGUMENT says so.
absl::StatusOr<CameraChoice> ReadCamera(absl::string_view text);

}  // namespace diorama
