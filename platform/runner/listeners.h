#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "platform/http/http_server.h"
#include "platform/rpc/grpc_server.h"
#include "platform/runner/server_settings.h"

namespace diorama {

// Makes this process fit to serve: SIGTERM and SIGINT wait for AwaitStopSignal, and it may open as
// many files as the system allows. Call it before any thread is started.
void BecomeServer();

// Returns true on SIGTERM or SIGINT, after which another SIGINT kills. Until then it calls
// `carry_on` several times a second, and returns false when that does.
bool AwaitStopSignal(const std::function<bool()>& carry_on);

// A server's gRPC and HTTP ports, behind its guard, from its start to the end of its drain. What
// its functions use must outlive it.
class Listeners {
 public:
  // `readiness` is not asked while the server starts or stops.
  Listeners(
      const ServerSettings& settings, std::shared_ptr<Guard> guard,
      std::function<absl::Status()> readiness, std::function<void()> update_gauges = [] {});

  // The probes, and `api` for every other path. It does nothing if the settings have no address.
  absl::Status StartHttp(HttpHandler api);
  // With this the server has started, and logs where it listens, followed by `more`.
  absl::Status StartGrpc(std::vector<Service> services, const std::string& more = "");

  // Returns true on SIGTERM or SIGINT, once --drain-delay has passed, and false when `carry_on`
  // does.
  bool Serve(const std::function<bool()>& carry_on = [] { return true; });

  // Takes no more calls, and waits until they and `finish_work` are done, or until --drain is up.
  void Drain(const std::function<void(Clock::time_point deadline)>& finish_work);

  const Gate& gate() const { return gate_; }

 private:
  enum class Phase { kStarting, kServing, kLeaving, kDraining };

  // Why it should get no requests now, if so.
  absl::Status Readiness() const;
  // The response to /healthz, /readyz or /metrics, and nothing for another path. The metrics, and
  // the reason for not being ready, are for those with a token.
  std::optional<HttpResponse> Probe(const HttpRequest& request) const;

  const ServerSettings& settings_;
  const std::shared_ptr<Guard> guard_;
  std::atomic<Phase> phase_ = Phase::kStarting;
  const Gate gate_;
  const std::function<absl::Status()> readiness_;
  const std::function<void()> update_gauges_;
  std::unique_ptr<GrpcServer> grpc_;
  std::unique_ptr<HttpServer> http_;
};

}  // namespace diorama
