#include "common/table_records.h"

#include <csv.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "common/table.h"

namespace diorama {
namespace {

// The last is what DOS ends a file with.
constexpr std::array<std::string_view, 9> kBlanks = {" ",      "\t",     "\r",     "\n",  "\u00A0",
                                                     "\u200B", "\u202F", "\uFEFF", "\x1A"};

constexpr unsigned char kStrict = CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL;

void AddCell(std::string_view cell, RecordReader::Record& record) {
  cell = TrimCell(cell);
  // Spreadsheets keep a cell from becoming a number or a date by writing it as ="007".
  const bool guarded = cell.size() >= 3 && cell.starts_with("=\"") && cell.ends_with('"');
  if (record.cells.size() < kMaxTableColumns) {
    record.cells.emplace_back(guarded ? TrimCell(cell.substr(2, cell.size() - 3)) : cell);
  } else if (record.problem.empty()) {
    record.problem = absl::StrCat("is over the limit of ", kMaxTableColumns, " cells");
  }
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

bool RecordReader::Next(Record& record) {
  record.cells.clear();
  record.problem.clear();
  while (!rest_.empty() && record.cells.empty() && record.problem.empty()) {
    record.line = line_;
    const std::string_view line = TakeLine();
    if (line.starts_with("```")) continue;
    // "#" alone is a common heading for row numbers.
    record.hashed = line[0] == '#' && line.size() > 1 && line[1] != delimiter_;
    if (line.find('"') != line.npos) {
      ReadQuotedRecord(line, record);
    } else {
      // Several times as fast as libcsv, which tells in a file of a million votes.
      const std::string_view cells = line.substr(0, line.find_last_not_of("\r\n") + 1);
      for (const auto cell : std::views::split(cells, delimiter_))
        AddCell({cell.begin(), cell.end()}, record);
    }
    while (!record.cells.empty() && record.cells.back().empty()) record.cells.pop_back();
  }
  return !record.cells.empty() || !record.problem.empty();
}

void RecordReader::ReadQuotedRecord(std::string_view line, Record& record) {
  struct Reading {
    Record& record;
    bool ended = false;
  } reading{record};
  const auto on_cell = [](void* text, size_t size, void* data) {
    AddCell({static_cast<char*>(text), size}, static_cast<Reading*>(data)->record);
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
  const bool is_prose = line.starts_with("# ");
  bool fine = parse(line);
  while (fine && !reading.ended && !rest_.empty() && !is_prose) {
    const size_t cells = record.cells.size();
    fine = parse(TakeLine());
    if (record.cells.size() > cells) after_quote = *this;
  }
  if (!fine || (!reading.ended && csv_fini(&parser, on_cell, on_end, &reading) != 0)) {
    record.problem = "has a quote that does not close at the end of its cell; close or remove it";
    *this = after_quote;
  }
  csv_free(&parser);
}

std::string_view RecordReader::TakeLine() {
  size_t size =
      std::ranges::find_if(rest_, [](char c) { return c == '\r' || c == '\n'; }) - rest_.begin();
  const std::string_view end = rest_.substr(size);
  // Writing "\r\n" in text mode on Windows gives the first.
  size += end.starts_with("\r\r\n") ? 3 : end.starts_with("\r\n") ? 2 : end.empty() ? 0 : 1;
  ++line_;
  return std::exchange(rest_, rest_.substr(size)).substr(0, size);
}

}  // namespace diorama
