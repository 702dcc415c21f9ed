#pragma once

#include <functional>
#include <mutex>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "absl/status/statusor.h"

namespace diorama::bus {

// The endpoints of a list such as "tcp://a:7401,tcp://b:7401". "tcp://" may be left out.
absl::StatusOr<std::vector<std::string>> ParseEndpoints(const std::string& list);

// One endpoint for each number that the host of `endpoint` has now. It may wait for DNS.
absl::StatusOr<std::vector<std::string>> ResolveEndpoint(const std::string& endpoint);

using Resolver = std::function<decltype(ResolveEndpoint)>;

// Resolves endpoints again and again, on a thread of its own, as gateways come and go behind a
// name.
class EndpointWatch {
 public:
  EndpointWatch(std::vector<std::string> endpoints, Resolver resolve);

  std::set<std::string> Current() const;

 private:
  void Refresh();

  const std::vector<std::string> endpoints_;
  const Resolver resolve_;
  mutable std::mutex mutex_;
  std::set<std::string> current_;
  std::jthread thread_;
};

}  // namespace diorama::bus
