#include "platform/runner/probes.h"

#include <unistd.h>

#include <fstream>

#include "platform/telemetry/metrics.h"

namespace diorama {
namespace {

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

std::optional<HttpResponse> Probes::Answer(const HttpRequest& request) const {
  if (request.path == "/healthz") return HttpResponse{200, "text/plain", "ok\n"};
  if (request.path == "/readyz") {
    const absl::Status status = readiness();
    if (status.ok()) return HttpResponse{200, "text/plain", "ready\n"};
    const bool may_know = gate(Scope::kAnyToken, request.call).ok();
    return HttpResponse{503, "text/plain",
                        std::string(may_know ? status.message() : "not ready") + "\n"};
  }
  if (request.path != "/metrics") return std::nullopt;
  if (const absl::Status status = gate(Scope::kAnyToken, request.call); !status.ok()) {
    return ErrorResponse(status);
  }
  SetProcessGauges();
  kReady.Set({}, readiness().ok() ? 1 : 0);
  update_gauges();
  return HttpResponse{200, "text/plain; version=0.0.4", MetricsText()};
}

}  // namespace diorama
