#pragma once

#include <functional>

#include "absl/status/status.h"

namespace diorama {

// The cores that this process may run on.
int AvailableCores();

// Calls `work(index, worker)` for each index below `count`, on up to `threads` threads, the
// caller's among them, and returns when all are done. `worker` is below `threads`, and no two calls
// with the same one overlap, so it can index scratch space. Which worker gets which index is not
// fixed.
void ParallelFor(int count, int threads, const std::function<void(int index, int worker)>& work);

// The same for work that may fail, and that may itself call ParallelFor: if there is enough of it
// for all the threads, those calls start no more. Returns the error with the lowest index.
absl::Status TryInParallel(int count, int threads,
                           const std::function<absl::Status(int index)>& work);

}  // namespace diorama
