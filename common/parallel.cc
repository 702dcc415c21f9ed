#include "common/parallel.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <thread>
#include <utility>
#include <vector>

namespace diorama {
namespace {

// It starts true so that a program has initialised thread data: with none, mold 1.10 can write a
// file that does not load.
thread_local bool threads_are_free = true;

}  // namespace

int AvailableCores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

void ParallelFor(int count, int threads, const std::function<void(int index, int worker)>& work) {
  if (!threads_are_free) threads = 1;
  std::atomic<int> next = 0;
  const pid_t caller = gettid();
  const auto drain = [&](int worker) {
    for (int index = next++; index < count; index = next++) {
      // A server lets a large request run only on idle cores, and its helpers follow.
      if (const sched_param none{}; worker > 0 && sched_getscheduler(caller) == SCHED_IDLE) {
        sched_setscheduler(0, SCHED_IDLE, &none);
      }
      work(index, worker);
    }
  };
  std::vector<std::jthread> others;
  for (int worker = 1; worker < std::min(threads, count); ++worker) {
    others.emplace_back(drain, worker);
  }
  drain(0);
}

absl::Status TryInParallel(int count, int threads,
                           const std::function<absl::Status(int index)>& work) {
  std::vector<absl::Status> results(count);
  ParallelFor(count, threads, [&](int i, int) {
    const bool before =
        std::exchange(threads_are_free, threads_are_free && (count <= 1 || count < threads));
    results[i] = work(i);
    threads_are_free = before;
  });
  absl::Status first;
  for (const absl::Status& result : results) first.Update(result);
  return first;
}

}  // namespace diorama
