#include "platform/runner/probes.h"

#include "platform/telemetry/metrics.h"

namespace diorama {

std::optional<HttpResponse> Probes::Answer(const HttpRequest& request) const {
  if (request.path == "/healthz") return HttpResponse{200, "text/plain", "ok\n"};
  if (request.path == "/readyz") {
    const absl::Status status = readiness();
    if (status.ok()) return HttpResponse{200, "text/plain", "ready\n"};
    return HttpResponse{503, "text/plain", std::string(status.message()) + "\n"};
  }
  if (request.path != "/metrics") return std::nullopt;
  update_gauges();
  return HttpResponse{200, "text/plain; version=0.0.4", MetricsText()};
}

absl::Status CheckStore(Store& store) { return store.Get("probe").status(); }

}  // namespace diorama
