#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "platform/config/environment.h"
#include "services/expander/edges/edge_table.h"

namespace diorama::expander {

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

}  // namespace diorama::expander
