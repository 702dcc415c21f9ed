// A service as a table of methods over encoded messages. gRPC and the bus both serve this table, so
// a handler knows of neither.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "platform/config/environment.h"
#include "platform/rpc/call.h"

namespace diorama {

// The version under which this release serves the data with `data_version`: "0.1.0 9f2c…".
std::string ServedVersion(const std::string& data_version);

// Takes one reply of a method. False when nobody listens any more.
template <typename Reply>
using Sink = std::function<bool(const Reply&)>;

struct Method {
  using Send = std::function<bool(std::string reply)>;

  std::string name;      // "Place"
  bool streams = false;  // Otherwise it sends exactly one reply or fails.
  // Thread-safe.
  std::function<absl::Status(std::string_view request, const Call& call, const Send& send)> run;
};

struct Service {
  // Runs a method that has one reply. UNIMPLEMENTED if there is no such method.
  absl::StatusOr<std::string> Invoke(const std::string& method, std::string_view request,
                                     const Call& call) const;

  // Runs one of `methods`, and counts and times it. An exception becomes INTERNAL.
  absl::Status Run(const Method& method, std::string_view request, const Call& call,
                   const Method::Send& send) const;

  std::string name;  // As in its .proto: "Placer".
  // Each ServedVersion that a Call may name, the current one first. Thread-safe.
  std::function<std::vector<std::string>()> versions = [] {
    return std::vector{ServedVersion("")};
  };
  std::vector<Method> methods;
};

// Opens a service's handler and lists its methods.
using BindService = absl::StatusOr<Service> (*)(const Environment&);

// "/diorama.v1.Placer/Place"
std::string MethodPath(const std::string& service, const std::string& method);

// Adds to the metrics of calls, for a way in that does not go through Service::Run.
void CountCall(const std::string& service, const std::string& method, const absl::Status& status,
               Clock::time_point start);

}  // namespace diorama
