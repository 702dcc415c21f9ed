// A service as a table of methods over encoded messages. gRPC and the bus both serve this table, so
// a handler knows of neither.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "google/protobuf/message_lite.h"
#include "platform/config/environment.h"
#include "platform/rpc/call.h"

namespace diorama {

// The version under which this release serves the data with `data_version`: "0.1.0 9f2c…".
std::string ServedVersion(const std::string& data_version);

// Takes one reply of a method. False when nobody listens any more.
template <typename Reply>
using Sink = std::function<bool(const Reply&)>;

// What a token must allow for a call, on a server that has tokens.
enum class Scope {
  kAnyone,    // None is needed: for the players of HeartESP.
  kAnyToken,  // Any of the three below.
  kGenerate,
  kPlay,
  kAdminister,
};

// Lets a call from the network in, or says why not. Thread-safe.
using Gate = std::function<absl::Status(Scope, const Call&)>;
inline absl::Status AdmitAll(Scope /*scope*/, const Call& /*call*/) { return absl::OkStatus(); }

struct Method {
  using Send = std::function<bool(std::string reply)>;

  std::string name;      // "Place"
  bool streams = false;  // Otherwise it sends exactly one reply or fails.
  // Thread-safe.
  std::function<absl::Status(std::string_view request, const Call& call, const Send& send)> run;
  Scope scope = Scope::kAdminister;
  // The same with no encoding, for a caller in this process. The messages must be of its types.
  std::function<absl::Status(const google::protobuf::MessageLite& request, const Call& call,
                             google::protobuf::MessageLite& reply)>
      answer;
};

struct Service {
  // Runs a method that has one reply. UNIMPLEMENTED if there is no such method.
  absl::StatusOr<std::string> Invoke(const std::string& method, std::string_view request,
                                     const Call& call) const;
  // The same through Method::answer, with no log or metrics.
  absl::Status Answer(const std::string& method, const google::protobuf::MessageLite& request,
                      const Call& call, google::protobuf::MessageLite& reply) const;

  std::string name;  // As in its .proto: "Placer".
  // Each ServedVersion that a Call may name, the current one first. Thread-safe.
  std::function<std::vector<std::string>()> versions = [] {
    return std::vector{ServedVersion("")};
  };
  std::vector<Method> methods;
};

// Opens a service's handler and lists its methods.
using BindService = std::function<absl::StatusOr<Service>(const Environment&)>;

// "/diorama.v1.Placer/Place"
std::string MethodPath(const std::string& service, const std::string& method);

// What every way in does around a method: it counts, times and logs it under the call's trace. An
// exception becomes INTERNAL.
absl::Status RunCall(const std::string& service, const std::string& method, const Call& call,
                     const std::function<absl::Status()>& run);

}  // namespace diorama
