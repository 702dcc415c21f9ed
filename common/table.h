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
  // For the user: of comments that may have been meant as rows.
  std::vector<std::string> notes;
};

struct TableColumns {
  // In lower case. A heading matches in any case, and with a note in brackets, "Size (m)", and
  // behind what a crowd's platform puts before it: "INPUT:size".
  std::vector<std::string> wanted;
  // How many of the first must be there. The header is the row that has them.
  size_t required = 1;
  size_t max_rows = 1'000'000;
  // The wanted columns that hold ids, such as "#12". With none, each line that starts with '#' is a
  // comment.
  std::vector<std::string> ids;
};

// INVALID_ARGUMENT, starting with `source` and the line, if the file as a whole is unreadable.
absl::StatusOr<Table> ReadTable(std::string_view bytes, const std::string& source,
                                const TableColumns& columns);

// The same without holding the rows: each goes to `take`, whose first error ends the reading.
absl::StatusOr<Table> ReadTableRows(std::string_view bytes, const std::string& source,
                                    const TableColumns& columns,
                                    const std::function<absl::Status(TableRow&)>& take);

}  // namespace diorama
