#pragma once

#include <functional>
#include <optional>

#include "platform/http/http.h"
#include "platform/store/store.h"

namespace diorama {

// What Kubernetes and Prometheus ask of every server.
struct Probes {
  // The response to /healthz, /readyz or /metrics, and nothing for another path.
  std::optional<HttpResponse> Answer(const HttpRequest& request) const;

  // Why it should get no requests now, if so.
  std::function<absl::Status()> readiness;
  std::function<void()> update_gauges = [] {};
};

// Whether the store answers.
absl::Status CheckStore(Store& store);

}  // namespace diorama
