#pragma once

#include <mutex>
#include <string>
#include <unordered_map>

#include "platform/rpc/call.h"

namespace diorama {

// A caller that has been quiet may make this long's worth of its requests at once.
inline constexpr std::chrono::seconds kBurst{5};
// Callers that are told apart at once. Those beyond share one allowance.
inline constexpr size_t kMaxLimitedCallers = 100'000;

// Holds each caller to a rate, by the generic cell rate algorithm. Thread-safe.
class RateLimiter {
 public:
  // Zero if `caller` may make a request now, and otherwise how long it must wait.
  Clock::duration Take(const std::string& caller, int per_second, Clock::time_point now);

 private:
  std::mutex mutex_;
  // When each caller will have paid off the requests that it has made.
  std::unordered_map<std::string, Clock::time_point> paid_until_;
  Clock::time_point next_sweep_;
};

}  // namespace diorama
