#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "diorama/v1/gateway.pb.h"
#include "platform/bus/task.h"

namespace diorama::gateway {

// Computes equal requests that are in flight together once. Thread-safe.
class Flights {
 public:
  using Compute = std::function<absl::StatusOr<v1::SceneFiles>()>;

  // Calls `compute`, or waits for whoever is computing `key` already. If that caller gives up, one
  // of those who wait takes over. On-demand work does not wait for batch work, which may be queued.
  absl::StatusOr<v1::SceneFiles> Share(const std::string& key, bus::Lane lane, const Call& call,
                                       const Compute& compute);

 private:
  struct Flight {
    bus::Lane lane;
    std::optional<absl::StatusOr<v1::SceneFiles>> result;
    bool given_up = false;
    std::condition_variable_any landed;
  };

  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Flight>> flights_;
};

}  // namespace diorama::gateway
