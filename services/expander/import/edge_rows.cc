#include "services/expander/import/edge_rows.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "common/status.h"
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
  return Invalid(
      "a row needs relation, start, end and perhaps weight, like AtLocation,fork,kitchen,2; if the "
      "file is cut off, fetch it again");
}

}  // namespace

absl::StatusOr<bool> EdgeRowReader::Start(absl::string_view line) {
  for (const char separator : {'\t', ',', ';'}) {
    RecordReader({line.data(), line.size()}, separator).Next(record_);
    if (record_.cells.size() < 3) continue;
    std::array<size_t, 4> named = {kAbsent, kAbsent, kAbsent, kAbsent};
    for (size_t i = 0; i < record_.cells.size(); ++i) {
      for (size_t column = 0; column < named.size(); ++column) {
        if (HasName(kColumnNames[column], NormalizeName(record_.cells[i]))) named[column] = i;
      }
    }
    const bool header = std::max({named[0], named[1], named[2]}) < record_.cells.size();
    if (!header && !absl::StartsWith(record_.cells[0], "/r/") &&
        !IsKeptRelation(record_.cells[0])) {
      // As a title, it would leave the rows below to be read by their order.
      if (std::ranges::count(named, kAbsent) > 2) continue;
      return Invalid("the header has no column ",
                     kColumnNames[std::ranges::find(named, kAbsent) - named.begin()][0],
                     "; write it like relation,start,end,weight");
    }
    separator_ = separator;
    width_ = record_.cells.size();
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
  RecordReader({line.data(), line.size()}, separator_).Next(record_);
  const auto field = [&](size_t column) {
    return columns_[column] < record_.cells.size()
               ? absl::string_view(record_.cells[columns_[column]])
               : absl::string_view();
  };
  Assertion assertion = {field(0), field(1), field(2)};
  const bool cut_off = !ended && record_.cells.size() < width_;
  if (cut_off || assertion.relation.empty() || assertion.start.empty() || assertion.end.empty()) {
    return NotATable();
  }
  std::string weight(field(3));
  std::replace(weight.begin(), weight.end(), ',', '.');
  if (!weight.empty() && !absl::SimpleAtod(weight, &assertion.weight)) {
    return Invalid("the weight ", Quoted(weight), " is no number; give one, or none for 1");
  }
  return sink.Add(assertion);
}

}  // namespace diorama::expander
