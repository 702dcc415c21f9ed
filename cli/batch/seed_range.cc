#include "cli/batch/seed_range.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "common/utf8.h"

namespace diorama::cli {
namespace {

// "1.000" and "1,000" are refused: either may be one or a thousand.
std::optional<uint32_t> ParseSeed(absl::string_view text) {
  text = absl::StripAsciiWhitespace(text);
  const size_t point = text.find_last_of(".,");
  if (point != text.npos && text.find_first_not_of('0', point + 1) == text.npos) {
    const bool may_be_thousands = text.size() - point == 4;
    if (may_be_thousands && text.find(text[point]) == point) return std::nullopt;
    if (!may_be_thousands) text = text.substr(0, point);
  }
  const std::vector<absl::string_view> groups = absl::StrSplit(text, absl::ByAnyChar(",. '_"));
  std::string digits;
  for (const absl::string_view group : groups) {
    if (group.empty() || (!digits.empty() && group.size() != 3)) return std::nullopt;
    absl::StrAppend(&digits, group);
  }
  uint32_t seed = 0;
  return absl::SimpleAtoi(digits, &seed) ? std::optional(seed) : std::nullopt;
}

}  // namespace

absl::StatusOr<SeedRange> ParseSeedRange(const std::string& text) {
  const std::vector<std::string> ends = absl::StrSplit(absl::StrReplaceAll(text, {{"–", "-"},
                                                                                  {"—", "-"},
                                                                                  {"−", "-"},
                                                                                  {"..", "-"},
                                                                                  {" to ", "-"},
                                                                                  {"\u00A0", " "},
                                                                                  {"\u202F", " "},
                                                                                  {"’", "'"}}),
                                                       '-');
  const std::optional<uint32_t> first = ParseSeed(ends.front());
  const std::optional<uint32_t> last = ParseSeed(ends.back());
  if (ends.size() > 2 || !first || !last) {
    return absl::InvalidArgumentError(absl::StrCat(Quoted(text), " must be plain digits from 0 to ",
                                                   std::numeric_limits<uint32_t>::max(),
                                                   ", or a range like 1-500"));
  }
  if (*first > *last) {
    return absl::InvalidArgumentError(
        absl::StrCat(Quoted(text), " runs backwards; write ", *last, "-", *first));
  }
  return SeedRange{*first, *last, ends.size() == 2};
}

}  // namespace diorama::cli
