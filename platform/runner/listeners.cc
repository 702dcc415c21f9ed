#include "platform/runner/listeners.h"

#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <initializer_list>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/status.h"
#include "platform/telemetry/log.h"
#include "platform/telemetry/metrics.h"

namespace diorama {
namespace {

sigset_t SetOf(std::initializer_list<int> signals) {
  sigset_t set;
  sigemptyset(&set);
  for (const int signal : signals) sigaddset(&set, signal);
  return set;
}

absl::Status Stopping() { return absl::UnavailableError("the server is stopping"); }

constexpr Gauge kRelease{"diorama_build_info", "Always 1, with the release as a label."};
constexpr Gauge kReady{"diorama_ready", "1 if /readyz says so, and otherwise 0."};
constexpr Gauge kResident{"process_resident_memory_bytes", "Resident memory size in bytes."};

void SetProcessGauges() {
  const std::string release = ServedVersion("");
  kRelease.Set({{"version", release.substr(0, release.find(' '))}}, 1);
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  kResident.Set({}, pages * getpagesize());
}

}  // namespace

void BecomeServer() {
  const sigset_t stop_signals = SetOf({SIGTERM, SIGINT});
  pthread_sigmask(SIG_BLOCK, &stop_signals, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
}

bool AwaitStopSignal(const std::function<bool()>& carry_on) {
  const sigset_t stop_signals = SetOf({SIGTERM, SIGINT});
  const timespec pause = {.tv_nsec = 250'000'000};
  do {
    if (!carry_on()) return false;
  } while (sigtimedwait(&stop_signals, nullptr, &pause) < 0);
  const sigset_t interrupt = SetOf({SIGINT});
  pthread_sigmask(SIG_UNBLOCK, &interrupt, nullptr);
  return true;
}

Listeners::Listeners(const ServerSettings& settings, std::shared_ptr<Guard> guard,
                     std::function<absl::Status()> readiness, std::function<void()> update_gauges)
    : settings_(settings),
      guard_(std::move(guard)),
      gate_(std::bind_front(&Guard::Admit, guard_)),
      readiness_(std::move(readiness)),
      update_gauges_(std::move(update_gauges)) {}

absl::Status Listeners::Readiness() const {
  const Phase phase = phase_;
  if (phase == Phase::kStarting) return absl::UnavailableError("still starting");
  return phase == Phase::kServing ? readiness_() : Stopping();
}

absl::Status Listeners::StartHttp(HttpHandler api) {
  if (settings_.http.empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const Address address, ParseAddress(settings_.http));
  auto answer = [this, api = std::move(api)](const HttpRequest& request, const HttpStream& stream) {
    if (std::optional<HttpResponse> probed = Probe(request)) return *std::move(probed);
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
  grpc_->SetServing(Readiness().ok());
  Log(absl::StrCat("serving gRPC on ", grpc_->address().ToString(),
                   http_ ? ", HTTP on " + http_->address().ToString() : "", more,
                   settings_.tls.enabled() ? ", with TLS" : ""));
  return absl::OkStatus();
}

bool Listeners::Serve(const std::function<bool()>& carry_on) {
  absl::Status last_reload;
  const bool asked_to_stop = AwaitStopSignal([&] {
    grpc_->SetServing(Readiness().ok());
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

std::optional<HttpResponse> Listeners::Probe(const HttpRequest& request) const {
  if (request.path == "/healthz") return HttpResponse{200, "text/plain", "ok\n"};
  if (request.path == "/readyz") {
    const absl::Status status = Readiness();
    if (status.ok()) return HttpResponse{200, "text/plain", "ready\n"};
    const bool may_know = gate_(Scope::kAnyToken, request.call).ok();
    return HttpResponse{503, "text/plain",
                        std::string(may_know ? status.message() : "not ready") + "\n"};
  }
  if (request.path != "/metrics") return std::nullopt;
  if (const absl::Status status = gate_(Scope::kAnyToken, request.call); !status.ok()) {
    return ErrorResponse(status);
  }
  SetProcessGauges();
  kReady.Set({}, Readiness().ok() ? 1 : 0);
  update_gauges_();
  return HttpResponse{200, "text/plain; version=0.0.4", MetricsText()};
}

}  // namespace diorama
