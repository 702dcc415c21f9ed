#pragma once

#include <cstdint>
#include <optional>

#include "absl/strings/string_view.h"

namespace diorama {

// A cell's number as people and spreadsheets write it: "500", "500.0", "5.00E+02", "1 500 000".
// Nothing for "1.000" or "1,000", since either may be one or a thousand, nor for "1.23457E+09",
// which has lost digits.
std::optional<uint32_t> ParseWholeNumber(absl::string_view cell);

}  // namespace diorama
