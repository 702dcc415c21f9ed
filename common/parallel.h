#pragma once

#include <functional>

namespace diorama {

// The cores that this process may run on.
int AvailableCores();

// Calls `work(index, worker)` for each index below `count`, on up to `threads` threads, the
// caller's among them, and returns when all are done. `worker` is below `threads`, and no two calls
// with the same one overlap, so it can index scratch space. Which worker gets which index is not
// fixed.
void ParallelFor(int count, int threads, const std::function<void(int index, int worker)>& work);

}  // namespace diorama
