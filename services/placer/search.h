#pragma once

#include <stop_token>
#include <vector>

#include "absl/status/statusor.h"
#include "services/placer/draft/algorithm.h"

namespace diorama::placer {

struct Restarts {
  int first = 0;
  int count = 1;  // 0 leaves the search to the algorithm.
};

// Runs independent restarts and keeps the one with the lowest incompleteness. Restart i draws from
// (seed, i), so the result does not depend on `threads`. CANCELLED once `stop` is requested.
absl::StatusOr<Solution> Search(const Problem& problem, const Algorithm& algorithm,
                                Restarts restarts, int threads, const std::stop_token& stop);

}  // namespace diorama::placer
