#include "cli/command.h"

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "common/status.h"
#include "common/utf8.h"

namespace diorama::cli {

Parameters operator+(Parameters first, const Parameters& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::vector<std::string> Arguments::All(const std::string& name) const {
  return Has(name) ? given_.at(name) : std::vector<std::string>();
}

std::string Arguments::Text(const std::string& name, const std::string& otherwise) const {
  return Has(name) ? absl::StrJoin(given_.at(name), " ") : otherwise;
}

std::vector<std::string> Arguments::List(const std::string& name) const {
  std::vector<std::string> items =
      absl::StrSplit(absl::StrJoin(All(name), ","), ',', absl::SkipWhitespace());
  for (std::string& item : items) item = absl::AsciiStrToLower(absl::StripAsciiWhitespace(item));
  return items;
}

absl::StatusOr<int64_t> Arguments::Integer(const std::string& name, int64_t low, int64_t high,
                                           int64_t otherwise) const {
  if (!Has(name)) return otherwise;
  int64_t value = 0;
  if (absl::SimpleAtoi(Text(name), &value) && value >= low && value <= high) return value;
  return Invalid(name, " ", Quoted(Text(name)), " must be a whole number from ", low, " to ", high);
}

}  // namespace diorama::cli
