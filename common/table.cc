#include "common/table.h"

#include <algorithm>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/status_macros.h"
#include "common/table_records.h"
#include "common/utf8.h"

namespace diorama {
namespace {

using Record = RecordReader::Record;

// A table of one column has no delimiter, so its cells may hold commas.
constexpr char kNoDelimiter = '\0';
constexpr int kAbsent = -1;

struct Header {
  RecordReader rest;
  Record record;
  std::vector<int> positions;  // Of each wanted column.

  size_t Found() const { return positions.size() - std::ranges::count(positions, kAbsent); }
};

std::string ColumnName(std::string_view heading) {
  heading = heading.substr(0, heading.find_first_of("([:*"));
  return absl::AsciiStrToLower(std::string(TrimCell(heading)));
}

std::vector<int> FindColumns(const Record& record, const std::vector<std::string>& wanted) {
  std::vector<int> positions;
  for (const std::string& name : wanted) {
    const auto found = std::ranges::find(record.cells, name, ColumnName);
    positions.push_back(found == record.cells.end() ? kAbsent : found - record.cells.begin());
  }
  return positions;
}

// The row and delimiter that give the most wanted columns; of equals, the most columns.
std::optional<Header> FindHeader(std::string_view text, const TableColumns& columns) {
  std::optional<Header> best;
  for (const char delimiter : {kNoDelimiter, ',', ';', '\t', '|'}) {
    RecordReader reader(text, delimiter);
    while (reader.line() <= kMaxHeaderLine) {
      std::optional<Record> record = reader.Next();
      if (!record) break;
      Header header{reader, *record, FindColumns(*record, columns.wanted)};
      const auto first = header.positions.begin();
      if (std::count(first, first + columns.required, kAbsent) > 0) continue;
      // A title such as "Prompt: rooms, part 2" is no header when a better one follows.
      const auto rank = [](const Header& of) {
        return std::tuple(of.Found(), -of.record.line, of.record.cells.size());
      };
      if (!best || rank(header) > rank(*best)) best = std::move(header);
    }
  }
  return best;
}

TableRow PickCells(Record record, const Header& header) {
  TableRow row{.line = record.line, .problem = std::move(record.problem)};
  row.cells.reserve(header.positions.size());
  for (const int position : header.positions) {
    const bool present = position != kAbsent && position < static_cast<int>(record.cells.size());
    row.cells.push_back(present ? std::move(record.cells[position]) : "");
  }
  if (row.problem.empty() && record.cells.size() > header.record.cells.size()) {
    row.problem =
        absl::StrCat("has ", record.cells.size(), " cells under ", header.record.cells.size(),
                     " headings; put quotes around a cell that holds the delimiter");
  }
  return row;
}

}  // namespace

absl::StatusOr<Table> ReadTable(std::string_view bytes, const std::string& source,
                                const TableColumns& columns) {
  Table table;
  const auto keep = [&](TableRow& row) {
    table.rows.push_back(std::move(row));
    return absl::OkStatus();
  };
  ASSIGN_OR_RETURN(table.other_columns, ReadTableRows(bytes, source, columns, keep));
  return table;
}

absl::StatusOr<std::vector<std::string>> ReadTableRows(
    std::string_view bytes, const std::string& source, const TableColumns& columns,
    const std::function<absl::Status(TableRow&)>& take) {
  const auto refuse = [&](const auto&... parts) {
    return absl::InvalidArgumentError(absl::StrCat(source, parts...));
  };
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    return refuse(": is a workbook or an archive; save the sheet as CSV");
  }
  const std::string text = DecodeText(bytes);
  std::optional<Header> header = FindHeader(text, columns);
  if (!header) {
    const auto first = columns.wanted.begin();
    return refuse(": has no header with the column", columns.required == 1 ? " " : "s ",
                  absl::StrJoin(first, first + columns.required, ", "),
                  "; start it with a line like ", absl::StrJoin(columns.wanted, ","));
  }

  std::vector<std::string> other_columns;
  for (int i = 0; const std::string& heading : header->record.cells) {
    if (std::ranges::count(header->positions, i++) > 0 || heading.empty()) continue;
    if (std::ranges::count(columns.wanted, ColumnName(heading)) > 0) {
      return refuse(":", header->record.line, ": has the column ", Quoted(heading),
                    " twice; keep one");
    }
    other_columns.push_back(heading);
  }
  size_t rows = 0;
  while (std::optional<Record> record = header->rest.Next()) {
    if (record->cells == header->record.cells) continue;  // Files that were joined end to end.
    if (rows++ == columns.max_rows) {
      return refuse(": is over the limit of ", columns.max_rows, " rows; split it");
    }
    TableRow row = PickCells(*std::move(record), *header);
    RETURN_IF_ERROR(take(row));
  }
  return other_columns;
}

}  // namespace diorama
