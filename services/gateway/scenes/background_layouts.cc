#include "services/gateway/scenes/background_layouts.h"

#include <algorithm>
#include <chrono>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_join.h"
#include "common/parallel.h"
#include "common/status.h"
#include "pipeline/scene_maker.h"
#include "platform/rpc/binding.h"
#include "services/gateway/client/layout_groups.h"
#include "services/gateway/scenes/bus_stages.h"
#include "services/gateway/scenes/served_versions.h"

namespace diorama::gateway {
namespace {

constexpr char kService[] = "Layouts";
constexpr char kMakeOne[] = "Generate";
constexpr char kMakeSeveral[] = "MakeLayouts";
// A task begins no more layouts after this, so that slow ones do not wait for each other.
constexpr auto kLongestTurn = std::chrono::milliseconds(250);
// Half of what `diorama batch` has in flight, so that it has two calls for each slot.
constexpr int kScenesForAllSlots = 16;

class DirectStages final : public pipeline::Stages {
 public:
  DirectStages(const std::vector<Service>& services, const v1::Versions& versions, const Call& call,
               int threads)
      : services_(services), versions_(versions), call_(call), threads_(threads) {}

  Wait Start(const char* service, const char* method, std::shared_ptr<const Message> request,
             std::shared_ptr<Message> reply) override {
    return [this, service, method, request = std::move(request), reply = std::move(reply)] {
      const auto found = std::ranges::find(services_, service, &Service::name);
      if (found == services_.end()) return absl::UnimplementedError(service);
      Call call = call_;
      call.version = VersionFor(service, versions_);
      return RunCall(service, method, call,
                     [&] { return found->Answer(method, *request, call, *reply); });
    };
  }

  int PlacementShares(int /*restarts*/) override { return 1; }
  int SpacesAtOnce() override { return threads_; }

 private:
  const std::vector<Service>& services_;
  const v1::Versions& versions_;
  const Call& call_;
  int threads_;
};

// A v1::LayoutsReply of one result, or of an empty one. Joined, their bytes are a reply of all.
std::string EncodeResult(std::optional<absl::StatusOr<v1::GenerateReply>> made) {
  v1::LayoutsReply reply;
  v1::LayoutsReply::Result& result = *reply.add_results();
  if (made && made->ok()) {
    result.mutable_scene()->Swap((*made)->mutable_scene());
  } else if (made) {
    result.mutable_error()->set_code(static_cast<int>(made->status().code()));
    result.mutable_error()->set_message(std::string(made->status().message()));
  }
  return reply.SerializeAsString();
}

struct Maker {
  absl::StatusOr<v1::GenerateReply> MakeOne(const v1::GenerateRequest& request,
                                            const Call& call) const {
    DirectStages stages(services, request.versions(), call, threads);
    return pipeline::Generate(request, stages, {});
  }

  absl::Status MakeSeveral(std::string_view encoded, const Call& call,
                           const Method::Send& send) const {
    ASSIGN_OR_RETURN(const auto request,
                     Decode<v1::LayoutsRequest>(encoded, absl::StatusCode::kInternal));
    const Clock::time_point turn_ends = Clock::now() + kLongestTurn;
    std::string reply;
    for (int i = 0; i < request.scenes_size(); ++i) {
      const bool begins = i == 0 || Clock::now() < turn_ends;
      reply +=
          begins ? EncodeResult(MakeOne(RequestAt(request, i), call)) : EncodeResult(std::nullopt);
      RETURN_IF_ERROR(call.Check());
    }
    send(std::move(reply));
    return absl::OkStatus();
  }

  std::vector<Service> services;
  int threads;
};

// By the services' own workers, side by side.
absl::StatusOr<std::string> LayOutInStages(bus::Broker& broker, const v1::LayoutsRequest& request,
                                           const Call& call) {
  std::vector<std::string> results(request.scenes_size());
  ParallelFor(request.scenes_size(), request.scenes_size(), [&](int i, int /*worker*/) {
    BusStages stages(broker, request.versions(), bus::kBatch, call);
    results[i] = EncodeResult(pipeline::Generate(RequestAt(request, i), stages, {}));
  });
  RETURN_IF_ERROR(call.Check());
  return absl::StrJoin(results, "");
}

absl::StatusOr<std::string> LayOutWhole(bus::Broker& broker, const bus::PoolStatus& pool,
                                        const v1::LayoutsRequest& request, const Call& call) {
  // One task costs least, but no slot should stand idle for that.
  const int count = request.scenes_size();
  const int tasks =
      std::clamp(pool.slots - pool.running[bus::kBatch] - pool.waiting[bus::kBatch], 1, count);
  std::deque<bus::Ticket> tickets;
  for (int task = 0; task < tasks; ++task) {
    v1::LayoutsRequest share;
    *share.mutable_versions() = request.versions();
    share.mutable_scenes()->Add(request.scenes().begin() + count * task / tasks,
                                request.scenes().begin() + count * (task + 1) / tasks);
    tickets.emplace_back(broker,
                         bus::Task{.service = kService,
                                   .method = kMakeSeveral,
                                   .request = share.SerializeAsString(),
                                   .lane = bus::kBatch},
                         call);
  }
  std::string reply;
  for (bus::Ticket& ticket : tickets) {
    ASSIGN_OR_RETURN(const std::string results, ticket.Await());
    reply += results;
  }
  return reply;
}

}  // namespace

Service WholeLayouts(std::vector<Service> services, int threads) {
  const auto maker = std::make_shared<const Maker>(std::move(services), threads);
  Service service = ServiceOf<Maker>(maker, kService, {{kMakeOne, &Maker::MakeOne}});
  service.methods.push_back({kMakeSeveral, false, std::bind_front(&Maker::MakeSeveral, maker)});
  return service;
}

absl::StatusOr<v1::GenerateReply> LayOutInBackground(bus::Broker& broker,
                                                     const v1::GenerateRequest& request,
                                                     const Call& call) {
  BusStages stages(broker, request.versions(), bus::kBatch, call);
  if (!broker.Status().contains(kService)) return pipeline::Generate(request, stages, {});
  return stages.Ask<v1::GenerateReply>(kService, kMakeOne, request).get();
}

absl::StatusOr<std::string> LayOutInBackground(bus::Broker& broker,
                                               const v1::LayoutsRequest& request,
                                               const Call& call) {
  bus::ClusterStatus cluster = broker.Status();
  const bool is_whole = cluster.contains(kService);
  const bus::PoolStatus& pool = cluster[is_whole ? kService : kPlacer];
  ASSIGN_OR_RETURN(std::string reply, is_whole ? LayOutWhole(broker, pool, request, call)
                                               : LayOutInStages(broker, request, call));
  v1::LayoutsReply advice;
  advice.set_advised_scenes(
      std::clamp(kScenesForAllSlots / std::max(1, pool.slots), 1, kMaxLayoutsACall));
  advice.AppendToString(&reply);
  return reply;
}

v1::GenerateRequest RequestAt(const v1::LayoutsRequest& request, int index) {
  v1::GenerateRequest one;
  *one.mutable_scene() = request.scenes(index);
  *one.mutable_versions() = request.versions();
  return one;
}

}  // namespace diorama::gateway
