#include "services/expander/import/edge_rows.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "common/table_records.h"
#include "common/words.h"

namespace diorama::expander {
namespace {

constexpr int kMaxTitleLines = 20;
constexpr size_t kAbsent = std::string::npos;

// What a header may call each of relation, start, end and weight.
constexpr std::array<std::array<absl::string_view, 3>, 4> kColumnNames = {{
    {"relation", "rel", "predicate"},
    {"start", "subject", "head"},
    {"end", "object", "tail"},
    {"weight", "score", "strength"},
}};

absl::Status NotATable() {
  return absl::InvalidArgumentError(
      "a row needs relation, start, end and perhaps weight, like AtLocation,fork,kitchen,2; if the "
      "file is cut off, fetch it again");
}

}  // namespace

void EdgeRowReader::Split(absl::string_view line, char separator) {
  auto record = RecordReader({line.data(), line.size()}, separator).Next();
  fields_ = record ? std::move(record->cells) : std::vector<std::string>();
}

absl::StatusOr<bool> EdgeRowReader::Start(absl::string_view line) {
  for (const char separator : {'\t', ',', ';'}) {
    Split(line, separator);
    if (fields_.size() < 3) continue;
    std::array<size_t, 4> named = {kAbsent, kAbsent, kAbsent, kAbsent};
    for (size_t i = 0; i < fields_.size(); ++i) {
      for (size_t column = 0; column < named.size(); ++column) {
        if (HasName(kColumnNames[column], NormalizeName(fields_[i]))) named[column] = i;
      }
    }
    const bool header = std::max({named[0], named[1], named[2]}) < fields_.size();
    if (!header && !absl::StartsWith(fields_[0], "/r/") && !IsKeptRelation(fields_[0])) {
      // As a title, it would leave the rows below to be read by their order.
      if (std::ranges::count(named, kAbsent) > 2) continue;
      return absl::InvalidArgumentError(
          absl::StrCat("the header has no column ",
                       kColumnNames[std::ranges::find(named, kAbsent) - named.begin()][0],
                       "; write it like relation,start,end,weight"));
    }
    separator_ = separator;
    width_ = fields_.size();
    if (header) columns_ = named;
    return !header;
  }
  return false;
}

absl::Status EdgeRowReader::Read(absl::string_view line, bool ended, AssertionSink& sink) {
  // A column of ids may come first: "#12".
  const bool comment =
      absl::StartsWith(line, "#") && !(started() && std::ranges::min(columns_) > 0 &&
                                       line.size() > 1 && absl::ascii_isdigit(line[1]));
  if (line.find_first_not_of(" \t,;") == absl::string_view::npos || comment ||
      absl::StartsWith(line, "```")) {
    return absl::OkStatus();
  }
  if (!started()) {
    ASSIGN_OR_RETURN(const bool is_edge, Start(line));
    if (!is_edge)
      return started() || ++title_lines_ <= kMaxTitleLines ? absl::OkStatus() : NotATable();
  }
  Split(line, separator_);
  const auto field = [&](size_t column) {
    return columns_[column] < fields_.size() ? absl::string_view(fields_[columns_[column]])
                                             : absl::string_view();
  };
  Assertion assertion = {field(0), field(1), field(2)};
  const bool cut_off = !ended && fields_.size() < width_;
  if (cut_off || assertion.relation.empty() || assertion.start.empty() || assertion.end.empty()) {
    return NotATable();
  }
  std::string weight(field(3));
  std::replace(weight.begin(), weight.end(), ',', '.');
  if (!weight.empty() && !absl::SimpleAtod(weight, &assertion.weight)) {
    return absl::InvalidArgumentError(
        absl::StrCat("the weight ", Quoted(weight), " is no number; give one, or none for 1"));
  }
  return sink.Add(assertion);
}

}  // namespace diorama::expander
