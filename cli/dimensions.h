#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"

namespace diorama::cli {

struct RoomSize {
  double width;  // Metres.
  double depth;
  std::optional<double> height;
};

// "5x4", "5 by 4m", "5,5 × 4 × 3", "16x12 ft", "500cm x 400cm". A unit holds for the numbers before
// it that have none. An error starts with the quoted text.
absl::StatusOr<RoomSize> ParseRoomSize(const std::string& text);

struct PictureSize {
  int width = 0;  // Pixels; 0 for the default.
  int height = 0;

  bool operator==(const PictureSize&) const = default;
};

// "1920x1080".
absl::StatusOr<PictureSize> ParsePictureSize(const std::string& text);

}  // namespace diorama::cli
