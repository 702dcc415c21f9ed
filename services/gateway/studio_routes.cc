#include <memory>

#include "common/utf8.h"
#include "diorama/v1/studio.pb.h"
#include "diorama/v1/writing.pb.h"
#include "pipeline/editing/edit_scene.h"
#include "pipeline/files/room_file.h"
#include "pipeline/request_limits.h"
#include "pipeline/restarts.h"
#include "pipeline/world.h"
#include "services/gateway/api.h"
#include "services/gateway/backend.h"
#include "services/gateway/scenes/scene_source.h"

namespace diorama::gateway {
namespace {

v1::GenerateRequest RequestFor(const v1::WorldRequest& world) {
  v1::GenerateRequest request;
  pipeline::CopyWantedFiles(world, request);
  v1::SceneRequest& scene = *request.mutable_scene();
  scene.set_seed(world.seed());
  *scene.mutable_models() = world.models();
  const v1::Direction& direction = world.direction();
  if (!direction.period().empty()) scene.set_period(direction.period());
  if (!direction.wealth().empty()) scene.set_wealth(direction.wealth());
  if (!direction.palette().empty()) scene.set_palette(direction.palette());
  if (!direction.condition().empty()) scene.set_condition(direction.condition());
  if (!direction.time().empty()) scene.set_time(direction.time());
  if (!direction.camera().empty()) scene.set_camera(direction.camera());
  if (direction.has_look_seed()) scene.set_look_seed(direction.look_seed());
  pipeline::CopyStory(world, *scene.mutable_story());
  scene.mutable_story()->set_player(world.player());
  if (world.has_staging()) *scene.mutable_story()->mutable_staging() = world.staging();
  return request;
}

// Of SceneFiles or a RenderReply.
template <typename Files>
absl::StatusOr<v1::WorldReply> ReplyWith(const v1::Scene& scene, const Files& files) {
  v1::WorldReply reply;
  ASSIGN_OR_RETURN(*reply.mutable_world(), pipeline::WorldOf(scene));
  for (const auto& [path, hash] :
       {std::pair("world.glb", files.glb()), {"world.png", files.picture()}}) {
    if (hash.empty()) continue;
    reply.add_files()->set_path(path);
    reply.mutable_files()->rbegin()->set_hash(hash);
  }
  reply.mutable_files()->MergeFrom(files.others());
  return reply;
}

struct Studio {
  absl::StatusOr<v1::Scene> Edit(const v1::EditSceneRequest& request, const Call& call) const {
    absl::StatusOr<v1::Scene> edited = EditWith(request.scene().versions(), request, call);
    // The scene may come from another machine or release.
    if (absl::IsFailedPrecondition(edited.status())) return EditWith({}, request, call);
    return edited;
  }

  absl::StatusOr<v1::RenderReply> Render(const v1::RenderRequest& request, const Call& call) const {
    RETURN_IF_ERROR(pipeline::ValidateRenderRequest(request));
    ASSIGN_OR_RETURN(const Backend::Run run, handler->backend().Begin(call));
    return handler->backend().scenes().Render(request, run.versions, call);
  }

  absl::StatusOr<v1::CompareRestartsReply> Compare(const v1::CompareRestartsRequest& request,
                                                   const Call& call) const {
    ASSIGN_OR_RETURN(const Backend::Run run, handler->backend().Begin(call, request.versions()));
    return pipeline::CompareRestarts(request.scene(), run.versions, *run.stages);
  }

  absl::StatusOr<v1::Scene> EditWith(const v1::Versions& versions,
                                     const v1::EditSceneRequest& request, const Call& call) const {
    ASSIGN_OR_RETURN(const Backend::Run run, handler->backend().Begin(call, versions));
    return pipeline::editing::EditScene(request, run.versions, *run.stages);
  }

  absl::StatusOr<v1::WorldReply> GenerateWorld(const v1::WorldRequest& request,
                                               const Call& call) const {
    if (!request.has_scene()) {
      ASSIGN_OR_RETURN(const v1::GenerateReply made, handler->Generate(RequestFor(request), call));
      return ReplyWith(made.scene(), made.files());
    }
    v1::RenderRequest order;
    pipeline::CopyWantedFiles(request, order);
    *order.mutable_scene() = request.scene();
    order.set_time(request.direction().time());
    order.set_camera(request.direction().camera());
    ASSIGN_OR_RETURN(const v1::RenderReply files, Render(order, call));
    return ReplyWith(request.scene(), files);
  }

  absl::StatusOr<v1::Scene> OpenWorld(const v1::World& world) const {
    return pipeline::SceneOf(world);
  }

  absl::StatusOr<v1::StoryFile> ReadText(const v1::EncodedFile& encoded) const {
    v1::StoryFile file;
    file.set_name(encoded.name());
    ASSIGN_OR_RETURN(*file.mutable_text(), DecodeFile(encoded.content(), encoded.name()));
    return file;
  }

  absl::StatusOr<v1::SceneRequest> ReadPlan(const v1::EncodedFile& file) const {
    const auto no_template = [](const std::string& name) -> absl::StatusOr<std::string> {
      return Invalid("it needs the template ", Quoted(name),
                     "; in Tiled, export the map with its templates detached");
    };
    v1::SceneRequest request;
    RETURN_IF_ERROR(pipeline::ApplyRoomBytes(file.content(), file.name(), no_template, request));
    return request;
  }

  std::shared_ptr<const Handler> handler;
};

}  // namespace

void AddStudioRoutes(Routes& routes, const std::shared_ptr<const Handler>& handler) {
  const auto studio = std::make_shared<const Studio>(Studio{handler});
  Routes::Api api = routes.Serve("Studio", Scope::kGenerate);
  api.Add("EditScene", "POST /v1/edit", studio, &Studio::Edit);
  api.Add("RenderScene", "POST /v1/render", studio, &Studio::Render);
  api.Add("CompareRestarts", "POST /v1/restarts", studio, &Studio::Compare);
  api.Add("ReadPlan", "POST /v1/plans/read", studio, &Studio::ReadPlan);
  api.Forward<v1::ListPlacesRequest, v1::ListPlacesReply>("ListPlaces", "GET /v1/places",
                                                          kExpander);
  api.Forward<v1::SearchModelsRequest, v1::SearchModelsReply>("SearchModels", "GET /v1/models",
                                                              kAssets);

  Routes::Api worlds = routes.Serve("Worlds", Scope::kPlay);
  worlds.For(Scope::kGenerate)
      .Add("GenerateWorld", "POST /v1/worlds", studio, &Studio::GenerateWorld);
  worlds.For(Scope::kGenerate)
      .Add("OpenWorld", "POST /v1/worlds/scene", studio, &Studio::OpenWorld);
  worlds.Forward<v1::ListStoriesRequest, v1::ListStoriesReply>("ListStories", "GET /v1/stories",
                                                               "Stories");
  worlds.Forward<v1::StoryName, v1::ShelvedStory>("GetStory", "GET /v1/stories/{name}", "Stories");
  worlds.Forward<v1::StoryFile, v1::Staging>("ReadStaging", "POST /v1/stagings/read", "Stories");
  worlds.Add("DecodeStoryFile", "POST /v1/stories/decode", studio, &Studio::ReadText);
  routes.Serve("Writing", Scope::kPlay)
      .Forward<v1::CompileStoryRequest, v1::CompiledStory>("CompileStory",
                                                           "POST /v1/stories/compile", "Stories");
}

}  // namespace diorama::gateway
