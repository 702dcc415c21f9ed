#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>

namespace diorama::planner {

using Clock = std::chrono::steady_clock;

// When to give up. Only the deadline and `cancelled` depend on the machine.
struct Limits {
  // In steps of the inner loops, each some 5 to 20 ns, whatever the size of the task.
  int64_t work = std::numeric_limits<int64_t>::max();
  Clock::time_point deadline = Clock::time_point::max();
  size_t memory_bytes = size_t{2} << 30;
  // Asked now and then, if set. True counts as running out of time.
  std::function<bool()> cancelled;
};

}  // namespace diorama::planner
