#include "common/whole_number.h"

#include <cmath>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"

namespace diorama {
namespace {

// A spreadsheet shows six digits before an exponent.
constexpr double kLargestWithExponent = 1e6;

std::optional<uint32_t> ParseWithExponent(absl::string_view text) {
  double value = 0;
  const bool exact = absl::SimpleAtod(absl::StrReplaceAll(text, {{",", "."}}), &value) &&
                     value >= 0 && value <= kLargestWithExponent && value == std::floor(value);
  return exact ? std::optional(static_cast<uint32_t>(value)) : std::nullopt;
}

}  // namespace

std::optional<uint32_t> ParseWholeNumber(absl::string_view cell) {
  const std::string plain =
      absl::StrReplaceAll(cell, {{"\u00A0", " "}, {"\u202F", " "}, {"’", "'"}});
  absl::string_view text = absl::StripAsciiWhitespace(plain);
  if (text.find_first_of("eE") != text.npos) return ParseWithExponent(text);
  const size_t point = text.find_last_of(".,");
  if (point != text.npos && text.find_first_not_of('0', point + 1) == text.npos) {
    const bool may_be_thousands = text.size() - point == 4;
    if (may_be_thousands && text.find(text[point]) == point) return std::nullopt;
    if (!may_be_thousands) text = text.substr(0, point);
  }
  std::string digits;
  for (const absl::string_view group : absl::StrSplit(text, absl::ByAnyChar(",. '_"))) {
    if (group.empty() || (!digits.empty() && group.size() != 3)) return std::nullopt;
    absl::StrAppend(&digits, group);
  }
  uint32_t number = 0;
  return absl::SimpleAtoi(digits, &number) ? std::optional(number) : std::nullopt;
}

}  // namespace diorama
