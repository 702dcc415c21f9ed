// Tables as people and spreadsheets save them: any of comma, semicolon, tab or bar between cells,
// RFC 4180 quotes, any line ending and common encoding, titles above the header, blank rows, and
// comments that start with '#', or the fence of Markdown that they were pasted from.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace diorama {

// The header must be among this many first lines.
inline constexpr int kMaxHeaderLine = 100;
inline constexpr size_t kMaxTableColumns = 20'000;

struct TableRow {
  int line = 0;  // Where it starts, from 1.
  // One for each wanted column, in their order; trimmed, and empty where the table has none.
  std::vector<std::string> cells;
  // Why the row cannot be trusted, if so.
  std::string problem;
};

struct Table {
  std::vector<TableRow> rows;
  // Headings that were not wanted, as they were written.
  std::vector<std::string> other_columns;
};

struct TableColumns {
  // In lower case. A heading matches in any case, and with a note in brackets: "Size (m)".
  std::vector<std::string> wanted;
  // How many of the first must be there. The header is the row that has them.
  size_t required = 1;
  size_t max_rows = 1'000'000;
};

// INVALID_ARGUMENT, starting with `source` and the line, if the file as a whole is unreadable.
absl::StatusOr<Table> ReadTable(std::string_view bytes, const std::string& source,
                                const TableColumns& columns);

// The same without holding the rows: each goes to `take`, whose first error ends the reading.
// Returns the other columns.
absl::StatusOr<std::vector<std::string>> ReadTableRows(
    std::string_view bytes, const std::string& source, const TableColumns& columns,
    const std::function<absl::Status(TableRow&)>& take);

}  // namespace diorama
