#include "platform/runner/listeners.h"

#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "platform/runner/server_process.h"
#include "platform/telemetry/log.h"

namespace diorama {
namespace {

absl::Status Stopping() { return absl::UnavailableError("the server is stopping"); }

}  // namespace

Listeners::Listeners(const ServerSettings& settings, std::shared_ptr<Guard> guard,
                     std::function<absl::Status()> readiness, std::function<void()> update_gauges)
    : settings_(settings),
      guard_(std::move(guard)),
      probes_{.gate = std::bind_front(&Guard::Admit, guard_),
              .readiness =
                  [this, readiness = std::move(readiness)] {
                    const Phase phase = phase_;
                    if (phase == Phase::kStarting) return absl::UnavailableError("still starting");
                    return phase == Phase::kServing ? readiness() : Stopping();
                  },
              .update_gauges = std::move(update_gauges)} {}

absl::Status Listeners::StartHttp(HttpHandler api) {
  if (settings_.http.empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const Address address, ParseAddress(settings_.http));
  auto answer = [this, api = std::move(api)](const HttpRequest& request, const HttpStream& stream) {
    if (std::optional<HttpResponse> probed = probes_.Answer(request)) return *std::move(probed);
    if (std::optional<HttpResponse> asked = guard_->sites().Preflight(request)) {
      return *std::move(asked);
    }
    return phase_ == Phase::kDraining ? ErrorResponse(Stopping()) : api(request, stream);
  };
  ASSIGN_OR_RETURN(http_, HttpServer::Start(address, std::move(answer), settings_.tls));
  return absl::OkStatus();
}

absl::Status Listeners::StartGrpc(std::vector<Service> services, const std::string& more) {
  ASSIGN_OR_RETURN(const Address address, ParseAddress(settings_.grpc));
  ASSIGN_OR_RETURN(grpc_, GrpcServer::Start(address, std::move(services), gate(), settings_.tls));
  phase_ = Phase::kServing;
  grpc_->SetServing(probes_.readiness().ok());
  Log(absl::StrCat("serving gRPC on ", grpc_->address().ToString(),
                   http_ ? ", HTTP on " + http_->address().ToString() : "", more,
                   settings_.tls.enabled() ? ", with TLS" : ""));
  return absl::OkStatus();
}

bool Listeners::Serve(const std::function<bool()>& carry_on) {
  absl::Status last_reload;
  const bool asked_to_stop = AwaitStopSignal([&] {
    grpc_->SetServing(probes_.readiness().ok());
    if (const absl::Status reload = guard_->Reload();
        std::exchange(last_reload, reload) != reload && !reload.ok()) {
      LogWarning(absl::StrCat("keeping the tokens from before: ", reload.message()));
    }
    return carry_on();
  });
  if (!asked_to_stop) return false;
  // Load balancers take a moment to learn that it is leaving.
  phase_ = Phase::kLeaving;
  grpc_->SetServing(false);
  std::this_thread::sleep_for(settings_.drain_delay);
  return true;
}

void Listeners::Drain(const std::function<void(Clock::time_point deadline)>& finish_work) {
  phase_ = Phase::kDraining;
  const Clock::time_point deadline = Clock::now() + settings_.drain;
  const std::jthread calls([&] { grpc_->Drain(deadline); });
  finish_work(deadline);
  if (http_) http_->Drain(deadline);
}

}  // namespace diorama
