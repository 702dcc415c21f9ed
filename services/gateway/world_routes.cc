#include "services/gateway/world_routes.h"

#include "common/utf8.h"
#include "pipeline/request_limits.h"
#include "pipeline/world.h"
#include "services/gateway/scenes/scene_source.h"

namespace diorama::gateway {
namespace {

v1::GenerateRequest RequestFor(const v1::WorldRequest& world) {
  v1::GenerateRequest request;
  pipeline::CopyWantedFiles(world, request);
  v1::SceneRequest& scene = *request.mutable_scene();
  scene.set_seed(world.seed());
  *scene.mutable_models() = world.models();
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

struct Worlds {
  absl::StatusOr<v1::WorldReply> Generate(const v1::WorldRequest& request, const Call& call) const {
    if (!request.has_scene()) {
      ASSIGN_OR_RETURN(const v1::GenerateReply made, handler->Generate(RequestFor(request), call));
      return ReplyWith(made.scene(), made.files());
    }
    v1::RenderRequest order;
    pipeline::CopyWantedFiles(request, order);
    *order.mutable_scene() = request.scene();
    RETURN_IF_ERROR(pipeline::ValidateRenderRequest(order));
    ASSIGN_OR_RETURN(const Backend::Run run, handler->backend().Begin(call));
    ASSIGN_OR_RETURN(const v1::RenderReply files,
                     handler->backend().scenes().Render(order, *run.versions, call));
    return ReplyWith(request.scene(), files);
  }

  absl::StatusOr<v1::Scene> Open(const v1::World& world) const { return pipeline::SceneOf(world); }

  absl::StatusOr<v1::StoryFile> ReadText(const v1::EncodedFile& encoded) const {
    v1::StoryFile file;
    file.set_name(encoded.name());
    ASSIGN_OR_RETURN(*file.mutable_text(), DecodeFile(encoded.content(), encoded.name()));
    return file;
  }

  std::shared_ptr<const Handler> handler;
};

}  // namespace

void AddWorldRoutes(Routes& routes, const std::shared_ptr<const Handler>& handler) {
  const auto worlds = std::make_shared<const Worlds>(Worlds{handler});
  Routes::Api api = routes.Serve("Worlds", Scope::kPlay);
  api.For(Scope::kGenerate).Add("GenerateWorld", "POST /v1/worlds", worlds, &Worlds::Generate);
  api.For(Scope::kGenerate).Add("OpenWorld", "POST /v1/worlds/scene", worlds, &Worlds::Open);
  api.Forward<v1::ListStoriesRequest, v1::ListStoriesReply>("ListStories", "GET /v1/stories",
                                                            "Stories");
  api.Forward<v1::StoryName, v1::ShelvedStory>("GetStory", "GET /v1/stories/{name}", "Stories");
  api.Forward<v1::StoryFile, v1::Staging>("ReadStaging", "POST /v1/stagings/read", "Stories");
  api.Add("DecodeStoryFile", "POST /v1/stories/decode", worlds, &Worlds::ReadText);
}

}  // namespace diorama::gateway
