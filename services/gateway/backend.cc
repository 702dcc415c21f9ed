#include "services/gateway/backend.h"

#include <algorithm>
#include <utility>

#include "platform/bus/broker.h"
#include "platform/rpc/effort.h"
#include "services/gateway/scenes/bus_stages.h"

namespace diorama::gateway {

Backend::Backend(Environment environment, bus::Broker& broker, const Options& options)
    : environment_(std::move(environment)),
      broker_(broker),
      requests_("requests", options.max_requests),
      watches_("watches", kMaxWatches),
      versions_(broker, *environment_.store,
                std::max(options.join_wait, options.bus.failure_timeout)),
      scenes_(environment_, broker, versions_, options.retention) {}

absl::StatusOr<Backend::Run> Backend::Begin(const Call& call, const v1::Versions& asked) {
  ASSIGN_OR_RETURN(Admission::Pass pass, requests_.Enter());
  ASSIGN_OR_RETURN(const v1::Versions current, versions_.Current(call));
  const v1::Versions versions = Complete(asked, current);
  RETURN_IF_ERROR(versions_.Check(versions));
  return Run{std::move(pass), versions,
             std::make_shared<BusStages>(broker_, versions, bus::kOnDemand, call)};
}

absl::StatusOr<std::string> Backend::Invoke(const std::string& service, const std::string& method,
                                            std::string request, const Call& call) {
  ASSIGN_OR_RETURN(const Admission::Pass pass, requests_.Enter());
  return bus::Ticket(broker_, {.service = service, .method = method, .request = std::move(request)},
                     call)
      .Await();
}

std::shared_ptr<Effort> Backend::EffortOf(const std::string& request_id) {
  const std::lock_guard lock(mutex_);
  std::shared_ptr<Effort> effort = efforts_[request_id].lock();
  if (effort) return effort;
  efforts_[request_id] = effort = std::make_shared<Effort>();
  std::erase_if(efforts_, [](const auto& each) { return each.second.expired(); });
  return effort;
}

absl::Status Backend::Watch(const Call& call,
                            const std::function<absl::Status(const Call&)>& watch) {
  ASSIGN_OR_RETURN(const Admission::Pass pass, watches_.Enter());
  const std::stop_source either;
  const auto stop = [&] { either.request_stop(); };
  const std::stop_callback on_leave(call.stop, stop);
  const std::stop_callback on_drain(draining_.get_token(), stop);
  Call watching = call;
  watching.stop = either.get_token();
  watching.effort = nullptr;  // Hours of small tasks do not make it a large request.
  const absl::Status status = watch(watching);
  if (!absl::IsCancelled(status) || !draining_.stop_requested()) return status;
  return absl::UnavailableError("the gateway is stopping; watch again");
}

}  // namespace diorama::gateway
