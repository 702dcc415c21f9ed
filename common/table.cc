#include "common/table.h"

#include <algorithm>
#include <array>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/status.h"
#include "common/table_records.h"
#include "common/words.h"

namespace diorama {
namespace {

using Record = RecordReader::Record;

// A table of one column has no delimiter, so its cells may hold commas.
constexpr char kNoDelimiter = '\0';
constexpr int kAbsent = -1;
constexpr size_t kMostNotes = 5;

struct Header {
  RecordReader rest;
  Record record;
  std::vector<int> positions;  // Of each wanted column.
  int repeated = kAbsent;      // A second heading for one of them.

  size_t Found() const { return positions.size() - std::ranges::count(positions, kAbsent); }
};

// The names that a heading may stand for, the surest first.
using Readings = std::array<std::string, 4>;

Readings ReadingsOf(const std::string& heading) {
  const std::string whole = absl::AsciiStrToLower(heading);
  const auto before_note = [](std::string_view text) {
    return std::string(TrimCell(text.substr(0, text.find_first_of("([:*"))));
  };
  std::string_view bare = whole;
  for (const std::string_view prefix : {"#", "input:", "input.", "output:", "answer."}) {
    if (bare.starts_with(prefix)) bare.remove_prefix(prefix.size());
  }
  std::string joined = before_note(bare);
  std::ranges::replace_if(joined, [](char c) { return c == ' ' || c == '-'; }, '_');
  return {whole, before_note(whole), before_note(bare), joined};
}

Header FindColumns(RecordReader rest, Record record, const std::vector<std::string>& wanted) {
  std::vector<Readings> headings;
  for (const std::string& cell : record.cells) headings.push_back(ReadingsOf(cell));
  Header header{rest, std::move(record)};
  for (const std::string& name : wanted) {
    int position = kAbsent;
    for (size_t reading = 0; reading < Readings().size() && position == kAbsent; ++reading) {
      for (int i = 0; i < std::ssize(headings); ++i) {
        if (headings[i][reading] == name) (position == kAbsent ? position : header.repeated) = i;
      }
    }
    header.positions.push_back(position);
  }
  return header;
}

// The row and delimiter that give the most wanted columns; of equals, the most columns.
std::optional<Header> FindHeader(std::string_view text, const TableColumns& columns) {
  std::optional<Header> best;
  for (const char delimiter : {kNoDelimiter, ',', ';', '\t', '|'}) {
    RecordReader reader(text, delimiter);
    for (Record record; reader.line() <= kMaxHeaderLine && reader.Next(record);) {
      Header header = FindColumns(reader, record, columns.wanted);
      const auto first = header.positions.begin();
      if (std::count(first, first + columns.required, kAbsent) > 0) continue;
      // A title such as "Prompt: rooms, part 2" is no header when a better one follows.
      const auto rank = [](const Header& of) {
        return std::tuple(!of.record.hashed, of.Found(), -of.record.line, of.record.cells.size());
      };
      if (!best || rank(header) > rank(*best)) best = std::move(header);
    }
  }
  return best;
}

// Whether a line that starts with '#' is a row: "#12,kitchen" or "#a7,kitchen" under id,prompt.
bool IsRow(const Record& record, const Header& header, const TableColumns& columns) {
  if (columns.ids.empty() || record.cells.empty()) return false;
  const char second = record.cells[0][1];
  if (absl::ascii_isdigit(second) && (record.cells.size() > 1 || header.positions[0] == 0)) {
    return true;
  }
  const auto first = std::ranges::find(header.positions, 0);
  const bool is_id = first == header.positions.end() ||
                     HasName(columns.ids, columns.wanted[first - header.positions.begin()]);
  return is_id && record.cells.size() > 1 && second != '#' && !absl::ascii_isspace(second);
}

// Into a `row` whose room is used again.
void PickCells(const Record& record, const Header& header, TableRow& row) {
  row.line = record.line;
  row.problem = record.problem;
  row.cells.resize(header.positions.size());
  for (size_t i = 0; i < row.cells.size(); ++i) {
    const int position = header.positions[i];
    if (position != kAbsent && position < std::ssize(record.cells)) {
      row.cells[i] = record.cells[position];
    } else {
      row.cells[i].clear();
    }
  }
  if (row.problem.empty() && record.cells.size() > header.record.cells.size()) {
    row.problem =
        absl::StrCat("has ", record.cells.size(), " cells under ", header.record.cells.size(),
                     " headings; put quotes around a cell that holds the delimiter");
  }
}

}  // namespace

absl::StatusOr<Table> ReadTable(std::string_view bytes, const std::string& source,
                                const TableColumns& columns) {
  std::vector<TableRow> rows;
  const auto keep = [&](TableRow& row) {
    rows.push_back(std::move(row));
    return absl::OkStatus();
  };
  ASSIGN_OR_RETURN(Table table, ReadTableRows(bytes, source, columns, keep));
  table.rows = std::move(rows);
  return table;
}

absl::StatusOr<Table> ReadTableRows(std::string_view bytes, const std::string& source,
                                    const TableColumns& columns,
                                    const std::function<absl::Status(TableRow&)>& take) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    return Invalid(source, ": is a workbook or an archive; save the sheet as CSV");
  }
  ASSIGN_OR_RETURN(const std::string text, DecodeFile(bytes, source));
  std::optional<Header> header = FindHeader(text, columns);
  if (!header) {
    const auto first = columns.wanted.begin();
    return Invalid(
        source, ": has no header with the column", columns.required == 1 ? " " : "s ",
        absl::StrJoin(first, first + columns.required, ", "), "; start it with a line like ",
        absl::StrJoin(first, columns.required > 1 ? first + columns.required : columns.wanted.end(),
                      ","));
  }

  if (header->repeated != kAbsent) {
    return Invalid(source, ":", header->record.line, ": has the column ",
                   Quoted(header->record.cells[header->repeated]), " twice; keep one");
  }
  Table table;
  for (int i = 0; const std::string& heading : header->record.cells) {
    if (std::ranges::count(header->positions, i++) > 0 || heading.empty()) continue;
    table.other_columns.push_back(heading);
  }
  size_t rows = 0;
  TableRow row;
  for (Record record; header->rest.Next(record);) {
    if (record.cells == header->record.cells) continue;  // Files that were joined end to end.
    if (record.hashed && !IsRow(record, *header, columns)) {
      const size_t width = record.cells.size();
      if (width > 1 && width <= header->record.cells.size() && table.notes.size() < kMostNotes) {
        table.notes.push_back(absl::StrCat(
            source, ":", record.line,
            ": is passed over as a comment; if it is a row, put its first cell in quotes"));
      }
      continue;
    }
    if (rows++ == columns.max_rows) {
      return Invalid(source, ": is over the limit of ", columns.max_rows, " rows; split it");
    }
    PickCells(record, *header, row);
    RETURN_IF_ERROR(take(row));
  }
  return table;
}

}  // namespace diorama
