// How a large request gives way to a smaller one: its threads then get only the processor time that
// nothing else wants. Alone, it runs as any other does.
#pragma once

#include <algorithm>
#include <chrono>
#include <functional>

#include "platform/rpc/service.h"

namespace diorama {

// From this cost on, its tasks take the slots for large ones.
inline constexpr std::chrono::seconds kLargeAfter{1};
// Nothing gives way to a request that has had this much, so none is held up by another for longer.
inline constexpr std::chrono::seconds kHugeAfter{10};

// What one request, or one batch of jobs, has taken so far. For a broker, under its lock.
struct Effort {
  std::chrono::microseconds cost() const { return std::max(spent, longest_task); }

  std::chrono::microseconds spent{0};  // Processor time, of the tasks that have ended.
  std::chrono::microseconds longest_task{0};
};

// Says that a request of this cost is at work. For a moment, the large ones in this process that
// have spent twice as much give way.
void GiveWayTo(std::chrono::microseconds cost);

// Runs `work` for a request that has `spent` so far, and returns the processor time that this
// thread took. It may lower the thread's priority, for good, so call it in a ThreadPool.
std::chrono::microseconds RunGivingWay(std::chrono::microseconds spent,
                                       const std::function<void()>& work);

// The same service, whose methods with one reply run that way, on threads of their own.
Service GivingWay(Service service);

}  // namespace diorama
