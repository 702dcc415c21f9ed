#pragma once

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "platform/config/environment.h"
#include "services/expander/edges/edge_table.h"

namespace diorama::expander {

inline constexpr char kConceptNetCredit[] =
    "This work includes data from ConceptNet 5, which was compiled by the Commonsense Computing "
    "Initiative. ConceptNet 5 is freely available under the Creative Commons "
    "Attribution-ShareAlike license (CC BY-SA 4.0) from https://conceptnet.io.";

// An edge table that is a blob. Copies share its bytes.
struct StoredTable {
  EdgeTable table;
  std::shared_ptr<const void> bytes;
};

// Maps the blob's copy under the home folder, making that copy first if there is none.
absl::StatusOr<StoredTable> OpenStoredTable(const Environment& environment,
                                            const std::string& hash);

// Removes that copy. A process that has it mapped goes on reading it.
void ForgetLocalCopy(const Environment& environment, const std::string& hash);

// All edges that were imported or looked up. Thread-safe.
struct EdgeStore {
  // Those that start at `name`, or end at it, in order of their other name.
  std::vector<Edge> From(absl::string_view name, Link link) const {
    return Find(link, EdgeTable::kFrom, name);
  }
  std::vector<Edge> To(absl::string_view name, Link link) const {
    return Find(link, EdgeTable::kTo, name);
  }
  std::vector<Edge> Find(Link link, EdgeTable::Direction direction, absl::string_view name) const;

  std::vector<StoredTable> tables;
  size_t count = 0;
};

}  // namespace diorama::expander
