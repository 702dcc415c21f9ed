#pragma once

#include <functional>
#include <memory>

#include "absl/status/statusor.h"
#include "common/status.h"
#include "diorama/v1/assets.pb.h"
#include "diorama/v1/expander.pb.h"
#include "diorama/v1/placer.pb.h"
#include "diorama/v1/relations.pb.h"
#include "diorama/v1/renderer.pb.h"

namespace diorama::pipeline {

// How one run of the pipeline reaches the services: by a call in this process, or by a task on the
// bus. Work that is started before any of it is waited for may run side by side. Thread-safe.
class Stages {
 public:
  using Message = google::protobuf::MessageLite;
  using Wait = std::function<absl::Status()>;

  template <typename Reply>
  struct Pending {
    // Once.
    absl::StatusOr<Reply> get() const {
      RETURN_IF_ERROR(wait());
      return std::move(*reply);
    }

    std::shared_ptr<Reply> reply;
    Wait wait;
  };

  virtual ~Stages() = default;

  // Any method of a service, by their names in its .proto.
  template <typename Reply, typename Request>
  Pending<Reply> Ask(const char* service, const char* method, Request request) {
    auto reply = std::make_shared<Reply>();
    return {reply, Start(service, method, std::make_shared<Request>(std::move(request)), reply)};
  }

  Pending<v1::Brief> BriefStory(v1::SceneRequest request) {
    return Ask<v1::Brief>("Stories", "BriefStory", std::move(request));
  }
  Pending<v1::Brief> WriteBrief(v1::Brief request) {
    return Ask<v1::Brief>("Expander", "WriteBrief", std::move(request));
  }
  Pending<v1::ExpandReply> Expand(v1::ExpandRequest request) {
    return Ask<v1::ExpandReply>("Expander", "Expand", std::move(request));
  }
  Pending<v1::LookUpThingsReply> LookUpThings(v1::LookUpThingsRequest request) {
    return Ask<v1::LookUpThingsReply>("Expander", "LookUpThings", std::move(request));
  }
  Pending<v1::ListPlacesReply> ListPlaces(v1::ListPlacesRequest request) {
    return Ask<v1::ListPlacesReply>("Expander", "ListPlaces", std::move(request));
  }
  Pending<v1::RelateReply> Relate(v1::RelateRequest request) {
    return Ask<v1::RelateReply>("Relations", "Relate", std::move(request));
  }
  Pending<v1::ChooseModelsReply> ChooseModels(v1::ChooseModelsRequest request) {
    return Ask<v1::ChooseModelsReply>("Assets", "ChooseModels", std::move(request));
  }
  Pending<v1::BuildModelsReply> BuildModels(v1::BuildModelsRequest request) {
    return Ask<v1::BuildModelsReply>("Assets", "BuildModels", std::move(request));
  }
  Pending<v1::Site> PlanSite(v1::Brief request) {
    return Ask<v1::Site>("Placer", "PlanSite", std::move(request));
  }
  Pending<v1::LandReply> LayOutLand(v1::LandRequest request) {
    return Ask<v1::LandReply>("Placer", "LayOutLand", std::move(request));
  }
  Pending<v1::Layout> Place(v1::PlaceRequest request) {
    return Ask<v1::Layout>("Placer", "Place", std::move(request));
  }
  Pending<v1::Site> PlaceCast(v1::Site request) {
    return Ask<v1::Site>("Placer", "PlaceCast", std::move(request));
  }
  Pending<v1::Play> Mark(v1::MarkRequest request) {
    return Ask<v1::Play>("Placer", "Mark", std::move(request));
  }
  Pending<v1::RenderReply> Render(v1::RenderRequest request) {
    return Ask<v1::RenderReply>("Renderer", "Render", std::move(request));
  }

  // `reply` is filled in by the time that the result has returned OK.
  virtual Wait Start(const char* service, const char* method,
                     std::shared_ptr<const Message> request, std::shared_ptr<Message> reply) = 0;

  // Into how many ranges a placement with this many restarts is best split.
  virtual int PlacementShares(int restarts) = 0;
  // How many of a site's spaces to work on side by side.
  virtual int SpacesAtOnce() = 0;
};

}  // namespace diorama::pipeline
