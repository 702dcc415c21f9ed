#include "platform/rpc/service.h"

#include <algorithm>
#include <exception>

#include "absl/strings/str_cat.h"
#include "common/status.h"
#include "platform/rpc/caller.h"
#include "platform/telemetry/log.h"
#include "platform/telemetry/metrics.h"

namespace diorama {
namespace {

constexpr Counter kCalls{"diorama_calls_total", "Calls of a method, by how they ended."};
constexpr Histogram kCallSeconds{"diorama_call_seconds", "How long a method took."};

absl::StatusOr<const Method*> Find(const Service& service, const std::string& method) {
  const auto found = std::ranges::find(service.methods, method, &Method::name);
  if (found != service.methods.end()) return &*found;
  return absl::UnimplementedError(absl::StrCat(service.name, " has no method ", method));
}

}  // namespace

absl::StatusOr<std::string> Service::Invoke(const std::string& method, std::string_view request,
                                            const Call& call) const {
  ASSIGN_OR_RETURN(const Method* found, Find(*this, method));
  std::string reply;
  const Method::Send keep = [&](std::string sent) {
    reply = std::move(sent);
    return true;
  };
  RETURN_IF_ERROR(RunCall(name, method, call, [&] { return found->run(request, call, keep); }));
  return reply;
}

absl::Status Service::Answer(const std::string& method,
                             const google::protobuf::MessageLite& request, const Call& call,
                             google::protobuf::MessageLite& reply) const {
  ASSIGN_OR_RETURN(const Method* found, Find(*this, method));
  return found->answer(request, call, reply);
}

std::string MethodPath(const std::string& service, const std::string& method) {
  return absl::StrCat("/diorama.v1.", service, "/", method);
}

std::string ServedVersion(const std::string& data_version) {
  return absl::StrCat(DIORAMA_VERSION, " ", data_version);
}

absl::Status RunCall(const std::string& service, const std::string& method, const Call& call,
                     const std::function<absl::Status()>& run) {
  const TraceScope traced(call.trace);
  const auto start = Clock::now();
  absl::Status status = call.Check();
  try {
    if (status.ok()) status = run();
  } catch (const std::exception& error) {
    status = absl::InternalError(absl::StrCat(service, ".", method, " failed: ", error.what()));
  }
  // A handler sees only its stop token, and so cannot tell a deadline from a cancellation.
  if (absl::IsCancelled(status) && !call.Check().ok()) status = call.Check();
  const Clock::duration duration = Clock::now() - start;
  const Caller* caller = call.caller.get();
  const char* via = caller != nullptr ? caller->protocol : "queue";
  LogFields fields = {{"via", via}};
  if (caller != nullptr) {
    fields.insert(fields.end(), {{"client", caller->address}, {"token_name", caller->token_name}});
  }
  LogCall(absl::StrCat(service, ".", method), status, duration, std::move(fields));
  Labels labels = {{"service", service}, {"method", method}, {"via", via}};
  kCallSeconds.Observe(labels, duration);
  labels["code"] = absl::StatusCodeToString(status.code());
  kCalls.Add(labels);
  return status;
}

}  // namespace diorama
