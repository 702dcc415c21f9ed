#include "cli/batch/seed_range.h"

#include <limits>
#include <optional>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "common/utf8.h"
#include "common/whole_number.h"

namespace diorama::cli {

absl::StatusOr<SeedRange> ParseSeedRange(const std::string& text) {
  const std::vector<std::string> ends = absl::StrSplit(
      absl::StrReplaceAll(text, {{"–", "-"}, {"—", "-"}, {"−", "-"}, {"..", "-"}, {" to ", "-"}}),
      '-');
  const std::optional<uint32_t> first = ParseWholeNumber(ends.front());
  const std::optional<uint32_t> last = ParseWholeNumber(ends.back());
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
