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
  // How often it tells the other gateways of its queues; zero if there can be none.
  std::chrono::milliseconds report_every{0};
  // How long workers may take to find a new gateway, if that is more than the bus's failure
  // timeout.
  std::chrono::milliseconds join_wait{0};
};

}  // namespace diorama::gateway
