#pragma once

#include <chrono>

#include "platform/bus/task.h"

namespace diorama::gateway {

inline constexpr int kMaxWatches = 384;

struct Options {
  // On-demand requests in progress. Each has a thread.
  int max_requests = 256;
  // Jobs that have not ended, over all gateways.
  int max_jobs = 100'000;
  // Of finished jobs, idempotency keys and cached results.
  std::chrono::milliseconds retention = std::chrono::hours(24);
  bus::BrokerOptions bus;
};

}  // namespace diorama::gateway
