#include "platform/access/rate_limiter.h"

#include <algorithm>

namespace diorama {

Clock::duration RateLimiter::Take(const std::string& caller, int per_second,
                                  Clock::time_point now) {
  const std::lock_guard lock(mutex_);
  if (now >= next_sweep_) {
    next_sweep_ = now + kBurst;
    std::erase_if(paid_until_, [&](const auto& entry) { return entry.second <= now; });
  }
  const bool has_room = paid_until_.size() < kMaxLimitedCallers || paid_until_.contains(caller);
  Clock::time_point& paid_until = paid_until_[has_room ? caller : ""];
  const Clock::time_point next =
      std::max(paid_until, now) + Clock::duration(std::chrono::seconds(1)) / per_second;
  if (next > now + kBurst) return next - (now + kBurst);
  paid_until = next;
  return {};
}

}  // namespace diorama
