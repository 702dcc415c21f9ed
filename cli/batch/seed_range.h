#pragma once

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"

namespace diorama::cli {

struct SeedRange {
  uint32_t first = 0;
  uint32_t last = 0;  // Included.
  // It was written as a range, even if of one seed.
  bool is_range = false;

  int64_t size() const { return int64_t{last} - first + 1; }
};

// "7" or "1-500", also as a spreadsheet may rewrite them: "7.0", "1,234", "1 – 500". An error
// starts with the quoted text.
absl::StatusOr<SeedRange> ParseSeedRange(const std::string& text);

}  // namespace diorama::cli
