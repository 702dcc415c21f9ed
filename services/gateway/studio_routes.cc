#include "services/gateway/studio_routes.h"

#include <memory>

#include "diorama/v1/studio.pb.h"
#include "pipeline/editing/edit_scene.h"
#include "pipeline/request_limits.h"
#include "pipeline/restarts.h"
#include "services/gateway/backend.h"
#include "services/gateway/scenes/scene_source.h"

namespace diorama::gateway {
namespace {

class Studio {
 public:
  explicit Studio(Backend& backend) : backend_(backend) {}

  absl::StatusOr<v1::Scene> Edit(const v1::EditSceneRequest& request, const Call& call) const {
    absl::StatusOr<v1::Scene> edited = EditWith(request.scene().versions(), request, call);
    // The scene may come from another machine or release.
    if (absl::IsFailedPrecondition(edited.status())) return EditWith({}, request, call);
    return edited;
  }

  absl::StatusOr<v1::RenderReply> Render(const v1::RenderRequest& request, const Call& call) const {
    RETURN_IF_ERROR(pipeline::ValidateRenderRequest(request));
    ASSIGN_OR_RETURN(const Backend::Run run, backend_.Begin(call));
    return backend_.scenes().Render(request, *run.versions, call);
  }

  absl::StatusOr<v1::CompareRestartsReply> Compare(const v1::CompareRestartsRequest& request,
                                                   const Call& call) const {
    ASSIGN_OR_RETURN(const Backend::Run run, backend_.Begin(call, request.versions()));
    return pipeline::CompareRestarts(request.scene(), *run.versions, *run.stages);
  }

 private:
  absl::StatusOr<v1::Scene> EditWith(const v1::Versions& versions,
                                     const v1::EditSceneRequest& request, const Call& call) const {
    ASSIGN_OR_RETURN(const Backend::Run run, backend_.Begin(call, versions));
    return pipeline::editing::EditScene(request, *run.versions, *run.stages);
  }

  Backend& backend_;
};

}  // namespace

void AddStudioRoutes(Routes& routes, Backend& backend) {
  const auto studio = std::make_shared<const Studio>(backend);
  Routes::Api api = routes.Serve("Studio", Scope::kGenerate);
  api.Add("EditScene", "POST /v1/edit", studio, &Studio::Edit);
  api.Add("RenderScene", "POST /v1/render", studio, &Studio::Render);
  api.Add("CompareRestarts", "POST /v1/restarts", studio, &Studio::Compare);
  api.Forward<v1::ListPlacesRequest, v1::ListPlacesReply>("ListPlaces", "GET /v1/places",
                                                          kExpander);
  api.Forward<v1::SearchModelsRequest, v1::SearchModelsReply>("SearchModels", "GET /v1/models",
                                                              kAssets);
}

}  // namespace diorama::gateway
