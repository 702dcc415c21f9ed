#pragma once

#include <atomic>
#include <functional>

#include "absl/status/status.h"

namespace diorama {

// The most that a caller may ask for.
inline constexpr int kMaxThreads = 256;

// The cores that this process may run on.
int AvailableCores();

// Calls `work(index, worker)` for each index below `count`, on up to `threads` threads, the
// caller's among them, and returns when all are done. `worker` is below `threads`, and no two calls
// with the same one overlap, so it can index scratch space. Which worker gets which index is not
// fixed. If `work` throws, the indexes not yet begun are skipped and the caller gets the exception.
//
// The other threads are helpers that the process shares. Each ends after a few idle seconds, at
// exit, or when the code is unloaded.
void ParallelFor(int count, int threads, const std::function<void(int index, int worker)>& work);

// The same for work that may fail, and that may itself call ParallelFor: those calls share the
// `threads` with it. Returns the error with the lowest index.
absl::Status TryInParallel(int count, int threads,
                           const std::function<absl::Status(int index)>& work);

// While it lives, the calls above on this thread, with all that are nested in them, keep at most
// `threads` at work together. Within another limit, it leaves that one in force.
class ThreadLimit {
 public:
  explicit ThreadLimit(int threads);
  ~ThreadLimit();
  ThreadLimit(const ThreadLimit&) = delete;
  ThreadLimit& operator=(const ThreadLimit&) = delete;

 private:
  std::atomic<int> spare_;
};

}  // namespace diorama
