#pragma once

#include <chrono>
#include <string>

#include "absl/status/statusor.h"
#include "platform/config/environment.h"
#include "services/expander/import/importer.h"

namespace diorama::expander {

struct LookUpOptions {
  std::string api = "https://api.conceptnet.io";
  // The API allows 3,600 requests an hour. All processes that share a store share the allowance.
  std::chrono::milliseconds interval{1000};
  std::chrono::milliseconds time_limit{15000};  // For each page.
};

// Asks ConceptNet's API for all pages about `name`, and adds their edges to the store as a new
// version. A name that was looked up in the last month is not asked for again. UNAVAILABLE if the
// API is down, and then the store is as it was.
absl::StatusOr<ImportReport> LookUp(const Environment& environment, const std::string& name,
                                    const LookUpOptions& options = {});

}  // namespace diorama::expander
