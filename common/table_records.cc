#include "common/table_records.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "common/table.h"

namespace diorama {
namespace {

// The last is what DOS ends a file with.
constexpr std::array<std::string_view, 9> kBlanks = {" ",      "\t",     "\r",     "\n",  "\u00A0",
                                                     "\u200B", "\u202F", "\uFEFF", "\x1A"};

constexpr size_t kUsualCells = 6;

int CountLineEnds(std::string_view text) {
  int count = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    count += text[i] == '\r' || (text[i] == '\n' && (i == 0 || text[i - 1] != '\r'));
  }
  return count;
}

// Spreadsheets keep a cell from becoming a number or a date by writing it as ="007".
std::string WithoutTextGuard(std::string_view cell) {
  const bool guarded = cell.size() >= 3 && cell.starts_with("=\"") && cell.ends_with('"');
  return std::string(guarded ? TrimCell(cell.substr(2, cell.size() - 3)) : cell);
}

}  // namespace

std::string_view TrimCell(std::string_view text) {
  if (!text.empty() && absl::ascii_isgraph(text.front()) && absl::ascii_isgraph(text.back())) {
    return text;
  }
  for (size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view blank : kBlanks) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

std::optional<RecordReader::Record> RecordReader::Next() {
  while (!rest_.empty()) {
    // "#" alone is a common heading for row numbers.
    const bool comment = rest_[0] == '#' && rest_.size() > 1 && rest_[1] != delimiter_;
    if (comment || rest_.starts_with("```")) {
      SkipLine();
      continue;
    }
    Record record{.line = line_};
    record.cells.reserve(kUsualCells);
    record.cells.push_back(ReadCell(record));
    while (rest_.starts_with(delimiter_) && record.cells.size() < kMaxTableColumns) {
      rest_.remove_prefix(1);
      record.cells.push_back(ReadCell(record));
    }
    if (rest_.starts_with(delimiter_)) {
      record.problem = absl::StrCat("is over the limit of ", kMaxTableColumns, " cells");
    }
    SkipLine();
    while (!record.cells.empty() && record.cells.back().empty()) record.cells.pop_back();
    if (!record.cells.empty() || !record.problem.empty()) return record;
  }
  return std::nullopt;
}

std::string RecordReader::ReadCell(Record& record) {
  while (rest_.starts_with(' ')) rest_.remove_prefix(1);
  if (rest_.starts_with('"')) {
    if (const auto cell = ReadQuotedCell(record)) return WithoutTextGuard(TrimCell(*cell));
  }
  const std::string_view cell = rest_.substr(0, CellEnd(0));
  rest_.remove_prefix(cell.size());
  return WithoutTextGuard(TrimCell(cell));
}

// A stray quote spoils its own row, and does not swallow those after it.
std::optional<std::string> RecordReader::ReadQuotedCell(Record& record) {
  std::string cell;
  size_t at = 1;
  for (size_t quote = 0; (quote = rest_.find('"', at)) != std::string_view::npos;) {
    cell += rest_.substr(at, quote - at);
    at = quote + 1;
    if (rest_.substr(at).starts_with('"')) {
      cell += rest_[at++];
      continue;
    }
    const size_t end = CellEnd(at);
    if (!TrimCell(rest_.substr(at, end - at)).empty()) break;
    line_ += CountLineEnds(rest_.substr(0, end));
    rest_.remove_prefix(end);
    return cell;
  }
  record.problem = "has a quote that does not close at the end of its cell; close or remove it";
  return std::nullopt;
}

size_t RecordReader::CellEnd(size_t from) const {
  const auto is_end = [&](char c) { return c == delimiter_ || c == '\r' || c == '\n'; };
  return std::find_if(rest_.begin() + from, rest_.end(), is_end) - rest_.begin();
}

void RecordReader::SkipLine() {
  rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size()));
  // Writing "\r\n" in text mode on Windows gives the first.
  for (const std::string_view end : {"\r\r\n", "\r\n", "\r", "\n"}) {
    if (!rest_.starts_with(end)) continue;
    rest_.remove_prefix(end.size());
    ++line_;
    return;
  }
}

}  // namespace diorama
