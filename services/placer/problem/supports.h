#pragma once

#include "absl/status/status.h"
#include "services/placer/problem/problem.h"

namespace diorama::placer {

// Sets each piece's support from its links. INVALID_ARGUMENT names the pieces of a cycle.
absl::Status SettleSupports(Problem& problem);

// Finds what holds each pinned piece that is off the floor. INVALID_ARGUMENT if nothing does.
absl::Status SettlePinnedSupports(Problem& problem);

// Furniture is placed before what rests on it or hangs over it. Passes the relations of those
// things down to it as hints, so that it ends up where they can hold.
void AddHints(Problem& problem);

}  // namespace diorama::placer
