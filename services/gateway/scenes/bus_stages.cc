#include "services/gateway/scenes/bus_stages.h"

#include <algorithm>
#include <memory>

#include "platform/bus/broker.h"
#include "platform/rpc/effort.h"
#include "services/gateway/scenes/served_versions.h"

namespace diorama::gateway {
namespace {

// The fewest restarts that are worth a task of their own. Each share sends and sets up the whole
// problem again, which buys latency and costs throughput, so batch work is split less.
constexpr bus::PerLane<int> kMinShareRestarts = {16, 256};
// What is known to be this large gives way from its start, and not only once it has run long.
constexpr int kHugeRestarts = 5000;
constexpr int kHugePixels = 2560 * 1440;

bool IsHuge(const pipeline::Stages::Message& request) {
  if (const auto* place = dynamic_cast<const v1::PlaceRequest*>(&request)) {
    return place->restarts() >= kHugeRestarts;
  }
  const auto* render = dynamic_cast<const v1::RenderRequest*>(&request);
  return render != nullptr && render->picture() &&
         int64_t{render->width()} * render->height() >= kHugePixels;
}

}  // namespace

auto BusStages::Start(const char* service, const char* method,
                      std::shared_ptr<const Message> request, std::shared_ptr<Message> reply)
    -> Wait {
  Call call = call_;
  if (IsHuge(*request)) call.effort = std::make_shared<Effort>(kHugeAfter);
  auto ticket = std::make_shared<bus::Ticket>(broker_,
                                              bus::Task{.service = service,
                                                        .method = method,
                                                        .version = VersionFor(service, versions_),
                                                        .request = request->SerializeAsString(),
                                                        .lane = lane_},
                                              call);
  // The reply is decoded by whoever waits for it, and not by the broker's thread.
  return [ticket = std::move(ticket), reply = std::move(reply)]() -> absl::Status {
    ASSIGN_OR_RETURN(const std::string bytes, ticket->Await());
    if (reply->ParseFromString(bytes)) return absl::OkStatus();
    return absl::InternalError("the message is not a valid " + reply->GetTypeName());
  };
}

int BusStages::PlacementShares(int restarts) {
  const int workers = broker_.Status()[kPlacer].workers;
  return std::min(workers, restarts / kMinShareRestarts[lane_]);
}

}  // namespace diorama::gateway
