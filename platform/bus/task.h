#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "platform/rpc/call.h"

namespace diorama::bus {

// Someone waits for on-demand work, so it goes first.
enum Lane { kOnDemand, kBatch };
inline constexpr std::array kLanes = {kOnDemand, kBatch};
inline const char* LaneName(Lane lane) { return lane == kBatch ? "batch" : "on_demand"; }
template <typename T>
using PerLane = std::array<T, kLanes.size()>;

// Large requests have slots of their own, so that they keep no ordinary one waiting.
enum Size { kOrdinary, kLarge };
inline constexpr std::array kSizes = {kOrdinary, kLarge};
template <typename T>
using PerSize = std::array<T, kSizes.size()>;

using TaskId = uint64_t;

// One call of a service's method, for any worker that serves `version`.
struct Task {
  std::string service;
  std::string method;
  std::string version;  // Empty for any.
  std::string request;
  Lane lane = kOnDemand;
  Clock::time_point deadline = Clock::time_point::max();
  Trace trace;
  // Called once, with the encoded reply. It must be quick, and must not call the broker.
  std::function<void(absl::StatusOr<std::string>)> done;
  std::shared_ptr<Effort> effort;  // Of its request; may be null.
};

struct BrokerOptions {
  // A worker that is silent for this long is dead. Heartbeats are five times as frequent.
  std::chrono::milliseconds failure_timeout = std::chrono::seconds(5);
  // How long batch work waits for its version while only other versions have workers: enough for
  // a rollout to be undone. On-demand work waits `failure_timeout`.
  std::chrono::milliseconds version_wait = std::chrono::minutes(10);
  // One try of a task that has no earlier deadline. The largest picture takes about a minute.
  std::chrono::milliseconds task_timeout = std::chrono::minutes(10);
  // In each lane of each service.
  int max_waiting = 10'000;
  // What workers must have too. Empty for a bus in the clear.
  std::string key;
};

// One service's workers and tasks, at some moment. Draining workers are left out.
struct PoolStatus {
  int workers = 0;
  int slots = 0;
  PerLane<int> waiting{};
  PerLane<int> running{};
  // Each version that a worker serves, the youngest worker's current one first.
  std::vector<std::string> versions;
};

using ClusterStatus = std::map<std::string, PoolStatus>;

}  // namespace diorama::bus
