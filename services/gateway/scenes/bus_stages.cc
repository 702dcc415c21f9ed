#include "services/gateway/scenes/bus_stages.h"

#include <algorithm>
#include <memory>

#include "platform/bus/ticket.h"
#include "platform/rpc/binding.h"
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

}  // namespace

template <typename Reply>
pipeline::Stages::Pending<Reply> BusStages::Start(const char* service, const char* method,
                                                  std::string request, bool is_huge) {
  Call call = call_;
  if (is_huge) call.effort = std::make_shared<Effort>(kHugeAfter);
  auto ticket = std::make_unique<bus::Ticket>(broker_,
                                              bus::Task{.service = service,
                                                        .method = method,
                                                        .version = VersionFor(service, versions_),
                                                        .request = std::move(request),
                                                        .lane = lane_},
                                              call);
  // Deferred, so that the reply is decoded by whoever waits for it and not by the broker's thread.
  return std::async(std::launch::deferred, [ticket = std::move(ticket)]() -> absl::StatusOr<Reply> {
    ASSIGN_OR_RETURN(const std::string reply, ticket->Await());
    return Decode<Reply>(reply, absl::StatusCode::kInternal);
  });
}

pipeline::Stages::Pending<v1::ExpandReply> BusStages::Expand(v1::ExpandRequest request) {
  return Start<v1::ExpandReply>(kExpander, "Expand", request.SerializeAsString());
}

pipeline::Stages::Pending<v1::RelateReply> BusStages::Relate(v1::RelateRequest request) {
  return Start<v1::RelateReply>(kRelations, "Relate", request.SerializeAsString());
}

pipeline::Stages::Pending<v1::ChooseModelsReply> BusStages::ChooseModels(
    v1::ChooseModelsRequest request) {
  return Start<v1::ChooseModelsReply>(kAssets, "ChooseModels", request.SerializeAsString());
}

pipeline::Stages::Pending<v1::BuildModelsReply> BusStages::BuildModels(
    v1::BuildModelsRequest request) {
  return Start<v1::BuildModelsReply>(kAssets, "BuildModels", request.SerializeAsString());
}

pipeline::Stages::Pending<v1::Layout> BusStages::Place(v1::PlaceRequest request) {
  return Start<v1::Layout>(kPlacer, "Place", request.SerializeAsString(),
                           request.restarts() >= kHugeRestarts);
}

pipeline::Stages::Pending<v1::RenderReply> BusStages::Render(v1::RenderRequest request) {
  const bool is_huge =
      request.picture() && int64_t{request.width()} * request.height() >= kHugePixels;
  return Start<v1::RenderReply>(kRenderer, "Render", request.SerializeAsString(), is_huge);
}

int BusStages::PlacementShares(int restarts) {
  const int workers = broker_.Status()[kPlacer].workers;
  return std::min(workers, restarts / kMinShareRestarts[lane_]);
}

}  // namespace diorama::gateway
