#include "platform/rpc/service.h"

#include <algorithm>
#include <exception>

#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "platform/telemetry/metrics.h"

namespace diorama {
namespace {

constexpr Counter kCalls{"diorama_calls_total", "Calls of a method, by how they ended."};
constexpr Histogram kCallSeconds{"diorama_call_seconds", "How long a method took."};

}  // namespace

absl::StatusOr<std::string> Service::Invoke(const std::string& method, std::string_view request,
                                            const Call& call) const {
  const auto found = std::ranges::find(methods, method, &Method::name);
  if (found == methods.end()) {
    return absl::UnimplementedError(absl::StrCat(name, " has no method ", method));
  }
  std::string reply;
  RETURN_IF_ERROR(Run(*found, request, call, [&](std::string sent) {
    reply = std::move(sent);
    return true;
  }));
  return reply;
}

absl::Status Service::Run(const Method& method, std::string_view request, const Call& call,
                          const Method::Send& send) const {
  const auto start = Clock::now();
  absl::Status status = call.Check();
  try {
    if (status.ok()) status = method.run(request, call, send);
  } catch (const std::exception& error) {
    status = absl::InternalError(absl::StrCat(name, ".", method.name, " failed: ", error.what()));
  }
  // A handler sees only its stop token, and so cannot tell a deadline from a cancellation.
  if (absl::IsCancelled(status) && !call.Check().ok()) status = call.Check();
  CountCall(name, method.name, status, start);
  return status;
}

std::string MethodPath(const std::string& service, const std::string& method) {
  return absl::StrCat("/diorama.v1.", service, "/", method);
}

std::string ServedVersion(const std::string& data_version) {
  return absl::StrCat(DIORAMA_VERSION, " ", data_version);
}

void CountCall(const std::string& service, const std::string& method, const absl::Status& status,
               Clock::time_point start) {
  Labels labels = {{"service", service}, {"method", method}};
  kCallSeconds.Observe(labels, Clock::now() - start);
  labels["code"] = absl::StatusCodeToString(status.code());
  kCalls.Add(labels);
}

}  // namespace diorama
