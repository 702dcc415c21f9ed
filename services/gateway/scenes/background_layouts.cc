#include "services/gateway/scenes/background_layouts.h"

#include <algorithm>
#include <memory>
#include <string>
#include <utility>

#include "common/status.h"
#include "pipeline/scene_maker.h"
#include "platform/rpc/binding.h"
#include "services/gateway/scenes/bus_stages.h"
#include "services/gateway/scenes/served_versions.h"

namespace diorama::gateway {
namespace {

constexpr char kService[] = "Layouts";
constexpr char kMethod[] = "Generate";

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

}  // namespace

Service WholeLayouts(std::vector<Service> services, int threads) {
  const auto run = [services = std::move(services), threads](
                       std::string_view encoded, const Call& call,
                       const Method::Send& send) -> absl::Status {
    ASSIGN_OR_RETURN(const auto request,
                     Decode<v1::GenerateRequest>(encoded, absl::StatusCode::kInternal));
    DirectStages stages(services, request.versions(), call, threads);
    ASSIGN_OR_RETURN(const v1::GenerateReply reply, pipeline::Generate(request, stages, {}));
    send(reply.SerializeAsString());
    return absl::OkStatus();
  };
  return {.name = kService, .methods = {{kMethod, false, run}}};
}

absl::StatusOr<v1::GenerateReply> LayOutInBackground(bus::Broker& broker,
                                                     const v1::GenerateRequest& request,
                                                     const Call& call) {
  BusStages stages(broker, request.versions(), bus::kBatch, call);
  if (!broker.Status().contains(kService)) return pipeline::Generate(request, stages, {});
  return stages.Ask<v1::GenerateReply>(kService, kMethod, request).get();
}

}  // namespace diorama::gateway
