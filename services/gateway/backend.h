#pragma once

#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "platform/rpc/binding.h"
#include "services/gateway/admission.h"

// clang-format off
namespace diorama::bus { class Broker; }
namespace diorama::v1 { class Versions; }
// clang-format on

namespace diorama::pipeline {
class Stages;
}

namespace diorama::gateway {

class SceneSource;
class ServedVersions;
struct Options;

// What the gateway's services have behind them: the workers, the store and the cache of scenes.
// Thread-safe.
class Backend {
 public:
  // One on-demand request's use of the pipeline. It counts towards --max-requests while it lives.
  struct Run {
    Admission::Pass pass;
    std::shared_ptr<const v1::Versions> versions;  // Complete, and served.
    std::shared_ptr<pipeline::Stages> stages;      // Their tasks end with the call.
  };

  // `broker` must outlive it.
  Backend(Environment environment, bus::Broker& broker, const Options& options);
  ~Backend();

  // With the current versions, or with those that `asked` names.
  absl::StatusOr<Run> Begin(const Call& call);
  absl::StatusOr<Run> Begin(const Call& call, const v1::Versions& asked);

  // Calls a method of any worker of `service`, on demand. If that worker dies another is asked, so
  // a method that writes needs a key in its request. The method holds a slot, so it must not wait.
  template <typename Reply, typename Request>
  absl::StatusOr<Reply> Ask(const std::string& service, const std::string& method,
                            const Request& request, const Call& call) {
    ASSIGN_OR_RETURN(const std::string reply,
                     Invoke(service, method, request.SerializeAsString(), call));
    return Decode<Reply>(reply, absl::StatusCode::kInternal);
  }
  absl::StatusOr<std::string> Invoke(const std::string& service, const std::string& method,
                                     std::string request, const Call& call);

  // For a stream that can go on for hours: it counts as a watch, and its call ends when the gateway
  // drains, after which the client gets UNAVAILABLE and asks another.
  absl::Status Watch(const Call& call, const std::function<absl::Status(const Call&)>& watch);
  // A watch that calls `look` now and then after each `pause`, for as long as it answers true.
  absl::Status Poll(const Call& call, Clock::duration pause,
                    const std::function<absl::StatusOr<bool>(const Call&)>& look);
  void EndWatches() { draining_.request_stop(); }

  const Environment& environment() const { return environment_; }
  bus::Broker& broker() { return broker_; }
  Admission& requests() { return requests_; }
  ServedVersions& versions() { return *versions_; }
  SceneSource& scenes() { return *scenes_; }

 private:
  const Environment environment_;
  bus::Broker& broker_;
  Admission requests_;
  Admission watches_;
  std::stop_source draining_;
  std::unique_ptr<ServedVersions> versions_;
  std::unique_ptr<SceneSource> scenes_;
};

}  // namespace diorama::gateway
