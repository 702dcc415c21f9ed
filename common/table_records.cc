#include "common/table_records.h"

#include <csv.h>

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "common/table.h"

namespace diorama {
namespace {

// The last is what DOS ends a file with.
constexpr std::array<std::string_view, 9> kBlanks = {" ",      "\t",     "\r",     "\n",  "\u00A0",
                                                     "\u200B", "\u202F", "\uFEFF", "\x1A"};

constexpr size_t kUsualCells = 6;
constexpr unsigned char kStrict = CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL;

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
    if (rest_.starts_with("```")) {
      TakeLine();
      continue;
    }
    Record record = ReadRecord();
    while (!record.cells.empty() && record.cells.back().empty()) record.cells.pop_back();
    if (!record.cells.empty() || !record.problem.empty()) return record;
  }
  return std::nullopt;
}

RecordReader::Record RecordReader::ReadRecord() {
  struct Reading {
    Record record;
    bool ended = false;
  } reading;
  Record& record = reading.record;
  record.line = line_;
  // "#" alone is a common heading for row numbers.
  record.hashed = rest_[0] == '#' && rest_.size() > 1 && rest_[1] != delimiter_;
  const bool is_prose = rest_.starts_with("# ");
  record.cells.reserve(kUsualCells);
  const auto on_cell = [](void* text, size_t size, void* data) {
    Record& into = static_cast<Reading*>(data)->record;
    if (into.cells.size() < kMaxTableColumns) {
      into.cells.push_back(WithoutTextGuard(TrimCell({static_cast<char*>(text), size})));
    } else if (into.problem.empty()) {
      into.problem = absl::StrCat("is over the limit of ", kMaxTableColumns, " cells");
    }
  };
  const auto on_end = [](int, void* data) { static_cast<Reading*>(data)->ended = true; };
  csv_parser parser{};
  csv_init(&parser, kStrict);
  csv_set_delim(&parser, delimiter_);
  csv_set_space_func(&parser,
                     [](unsigned char c) -> int { return c == ' ' || c == '\t' || c == 0x1A; });
  const auto parse = [&](std::string_view text) {
    while (true) {
      text.remove_prefix(csv_parse(&parser, text.data(), text.size(), on_cell, on_end, &reading));
      if (text.empty() || parser.quoted != 0) return text.empty();
      // In a cell that did not start with one, a quote is only a sign: 5" nail.
      csv_set_opts(&parser, 0);
      text.remove_prefix(csv_parse(&parser, text.data(), 1, on_cell, on_end, &reading));
      csv_set_opts(&parser, kStrict);
    }
  };

  // A stray quote spoils its own row, and does not swallow those after the line that it is on.
  RecordReader after_quote = *this;
  bool fine = true;
  do {
    const size_t cells = record.cells.size();
    fine = parse(TakeLine());
    if (line_ == record.line + 1 || record.cells.size() > cells) after_quote = *this;
  } while (fine && !reading.ended && !rest_.empty() && !is_prose);
  if (!fine || (!reading.ended && csv_fini(&parser, on_cell, on_end, &reading) != 0)) {
    record.problem = "has a quote that does not close at the end of its cell; close or remove it";
    *this = after_quote;
  }
  csv_free(&parser);
  return std::move(record);
}

std::string_view RecordReader::TakeLine() {
  size_t size =
      std::ranges::find_if(rest_, [](char c) { return c == '\r' || c == '\n'; }) - rest_.begin();
  // Writing "\r\n" in text mode on Windows gives the first.
  for (const std::string_view end : {"\r\r\n", "\r\n", "\r", "\n"}) {
    if (!rest_.substr(size).starts_with(end)) continue;
    size += end.size();
    break;
  }
  ++line_;
  return std::exchange(rest_, rest_.substr(size)).substr(0, size);
}

}  // namespace diorama
