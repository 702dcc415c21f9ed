#pragma once

#include <array>

#include "absl/status/status.h"
#include "common/table_records.h"
#include "services/expander/import/assertion.h"

namespace diorama::expander {

// Reads a table of `relation, start, end, weight`, a line at a time. Fields are between tabs,
// commas or semicolons, and may be quoted. A header may name them in another order, and a title may
// stand above it. An empty or missing weight is 1.
class EdgeRowReader {
 public:
  // `line` is UTF-8, and `ended` is whether it had a line end.
  absl::Status Read(absl::string_view line, bool ended, AssertionSink& sink);

  // Whether a header or a first edge has been seen.
  bool started() const { return separator_ != 0; }

 private:
  // Tries `line` as the header or first edge. Returns whether it is an edge.
  absl::StatusOr<bool> Start(absl::string_view line);

  char separator_ = 0;
  std::array<size_t, 4> columns_ = {0, 1, 2, 3};
  size_t width_ = 0;
  int title_lines_ = 0;
  RecordReader::Record record_;
};

}  // namespace diorama::expander
