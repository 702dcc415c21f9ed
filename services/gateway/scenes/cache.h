// The ways in which a gateway avoids doing work twice.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "diorama/v1/gateway.pb.h"
#include "platform/bus/task.h"
#include "platform/config/environment.h"

namespace diorama::gateway {

// Which blobs hold the result of a request, for all gateways. It is a cache of fixed size: a key's
// first five digits choose one of a million places in the store, and the last result to come stays.
// Thread-safe.
class ResultIndex {
 public:
  ResultIndex(Environment environment, std::chrono::milliseconds lifetime)
      : environment_(std::move(environment)), lifetime_(lifetime) {}

  // `key` is a content hash. Nothing if any of the result's blobs has expired.
  std::optional<v1::SceneFiles> Find(const std::string& key) const;
  void Add(const std::string& key, const v1::SceneFiles& files) const;

 private:
  Environment environment_;
  std::chrono::milliseconds lifetime_;
};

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
