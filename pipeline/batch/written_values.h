// Values as people write them, in a row of a batch or in a flag.
#pragma once

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "diorama/v1/gateway.pb.h"

namespace diorama::pipeline {

// "5x4", "5 by 4m", "5,5 × 4 × 3", "16x12 ft", "500cm x 400cm". A unit holds for the numbers before
// it that have none. An error starts with the quoted text, as do those of the next two.
absl::Status ApplyRoomSize(const std::string& text, v1::Room& room);

// "1920x1080".
absl::Status ApplyPictureSize(const std::string& text, v1::GenerateRequest& request);

struct SeedRange {
  uint32_t first = 0;
  uint32_t last = 0;  // Included.
  // It was written as a range, even if of one seed.
  bool is_range = false;

  int64_t size() const { return int64_t{last} - first + 1; }
};

// "7" or "1-500", also as a spreadsheet may rewrite them: "7.0", "1,234", "1 – 500".
absl::StatusOr<SeedRange> ParseSeedRange(const std::string& text);

// A scene's id is the name of its folder in the catalog.
inline constexpr size_t kMaxIdBytes = 120;
inline constexpr char kModelsFolder[] = "models";

// "A small kitchen!" gives "a-small-kitchen". A long prompt is cut short and ends in its hash.
std::string IdFromPrompt(const std::string& prompt);

// Refuses what is not one plain name in the folder, or is the name of one of the catalog's files.
absl::Status CheckId(const std::string& id);

}  // namespace diorama::pipeline
