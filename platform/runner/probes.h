#pragma once

#include <functional>
#include <optional>

#include "platform/http/http.h"
#include "platform/rpc/service.h"

namespace diorama {

// What Kubernetes and Prometheus ask of every server.
struct Probes {
  // The response to /healthz, /readyz or /metrics, and nothing for another path. The metrics, and
  // the reason for not being ready, are for those with a token.
  std::optional<HttpResponse> Answer(const HttpRequest& request) const;

  Gate gate;
  // Why it should get no requests now, if so.
  std::function<absl::Status()> readiness;
  std::function<void()> update_gauges = [] {};
};

}  // namespace diorama
