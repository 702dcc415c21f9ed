#include "services/gateway/scenes/bus_stages.h"

#include <algorithm>
#include <memory>

#include "platform/bus/ticket.h"
#include "platform/rpc/binding.h"
#include "services/gateway/scenes/served_versions.h"

namespace diorama::gateway {
namespace {

// The fewest restarts that are worth a task of their own. Each share sends and sets up the whole
// problem again, which buys latency and costs throughput, so batch work is split less.
constexpr bus::PerLane<int> kMinShareRestarts = {16, 256};
// The most, so that a task takes seconds: little is lost with a worker, and others get their turn.
constexpr int kMaxShareRestarts = 10'000;

}  // namespace

template <typename Reply>
pipeline::Stages::Pending<Reply> BusStages::Start(const char* service, const char* method,
                                                  std::string request) {
  auto ticket = std::make_unique<bus::Ticket>(broker_,
                                              bus::Task{.service = service,
                                                        .method = method,
                                                        .version = VersionFor(service, versions_),
                                                        .request = std::move(request),
                                                        .lane = lane_},
                                              call_);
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
  return Start<v1::Layout>(kPlacer, "Place", request.SerializeAsString());
}

pipeline::Stages::Pending<v1::RenderReply> BusStages::Render(v1::RenderRequest request) {
  return Start<v1::RenderReply>(kRenderer, "Render", request.SerializeAsString());
}

int BusStages::PlacementShares(int restarts) {
  const int workers = broker_.Status()[kPlacer].workers;
  return std::max(std::min(workers, restarts / kMinShareRestarts[lane_]),
                  1 + (restarts - 1) / kMaxShareRestarts);
}

}  // namespace diorama::gateway
