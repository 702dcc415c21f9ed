#pragma once

#include <string>
#include <vector>

#include "cli/batch/catalog.h"
#include "cli/batch/request_file.h"
#include "cli/scene_maker.h"

namespace diorama::cli {

struct BatchOptions {
  std::string source;  // The file of requests, for messages.
  Holding wanted;
  std::string server;
  int threads = 1;
  v1::Versions versions;  // As the flags give them.
};

struct BatchTally {
  int made = 0;
  int kept = 0;  // From an earlier run.
  int failed = 0;
  double seconds = 0;
};

// Makes the rows' scenes that the catalog lacks. A row that fails is reported and the rest go on.
// An error is something that would fail them all, such as a full disk; what was done by then is
// kept.
absl::StatusOr<BatchTally> RunBatch(const std::vector<RequestRow>& rows,
                                    const BatchOptions& options, Catalog& catalog);

}  // namespace diorama::cli
