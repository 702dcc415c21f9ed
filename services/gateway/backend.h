#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "pipeline/stages.h"
#include "platform/bus/task.h"
#include "platform/rpc/binding.h"
#include "platform/rpc/call.h"
#include "services/gateway/scenes/scene_source.h"
#include "services/gateway/scenes/served_versions.h"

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

// Bounds how many calls of one kind are in progress. Thread-safe.
class Admission {
 public:
  struct Leave {
    void operator()(Admission* admission) const { --admission->inside_; }
  };
  using Pass = std::unique_ptr<Admission, Leave>;

  // `kind` names the calls in the refusal: "requests".
  Admission(std::string kind, int limit) : kind_(std::move(kind)), limit_(limit) {}

  // The call is in progress while its pass lives. Past the limit, a BusyError.
  absl::StatusOr<Pass> Enter() {
    Pass pass(this);
    if (++inside_ <= limit_) return pass;
    return BusyError("the gateway has its limit of " + std::to_string(limit_) + " " + kind_ +
                         " in progress; try again soon",
                     kRetryAfter);
  }

 private:
  // Several layouts have been made by then.
  static constexpr std::chrono::milliseconds kRetryAfter{200};

  const std::string kind_;
  const int limit_;
  std::atomic<int> inside_ = 0;
};

// What the gateway's services have behind them: the workers, the store and the cache of scenes.
// Thread-safe.
class Backend {
 public:
  // One on-demand request's use of the pipeline. It counts towards --max-requests while it lives.
  struct Run {
    Admission::Pass pass;
    v1::Versions versions;                     // Complete, and served.
    std::shared_ptr<pipeline::Stages> stages;  // Their tasks end with the call.
  };

  // `broker` must outlive it.
  Backend(Environment environment, bus::Broker& broker, const Options& options);

  // With the current versions, or with those that `asked` names.
  absl::StatusOr<Run> Begin(const Call& call, const v1::Versions& asked = {});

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
  void EndWatches() { draining_.request_stop(); }

  // What the work under one request id has taken, for as long as some of it is in progress.
  std::shared_ptr<Effort> EffortOf(const std::string& request_id);

  const Environment& environment() const { return environment_; }
  bus::Broker& broker() { return broker_; }
  Admission& requests() { return requests_; }
  ServedVersions& versions() { return versions_; }
  SceneSource& scenes() { return scenes_; }

 private:
  const Environment environment_;
  bus::Broker& broker_;
  Admission requests_;
  Admission watches_;
  std::stop_source draining_;
  ServedVersions versions_;
  SceneSource scenes_;
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<Effort>> efforts_;
};

}  // namespace diorama::gateway
