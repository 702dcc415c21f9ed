#pragma once

#include <functional>
#include <mutex>
#include <thread>

#include "diorama/v1/operations.pb.h"
#include "platform/rpc/call.h"
#include "platform/store/store.h"

namespace diorama::gateway {

// The gateways that share a store, each as it last reported itself there. Thread-safe.
class Roster {
 public:
  // It writes what `report` gives once a `period`, or with a period of zero, never. Its
  // end takes this gateway off.
  Roster(Store& store, std::chrono::milliseconds period, std::function<v1::GatewayReport()> report);

  // This gateway as it is now, and then the others.
  void AddGateways(v1::Cluster& cluster) const;

 private:
  absl::Status Write(bool leaving);

  Store& store_;
  const std::chrono::milliseconds period_;
  const std::function<v1::GatewayReport()> report_;
  mutable std::mutex mutex_;
  v1::GatewayReports others_;
  std::jthread thread_;
};

}  // namespace diorama::gateway
