#include "services/gateway/world_routes.h"

#include <memory>

#include "common/utf8.h"
#include "pipeline/world/shelf.h"
#include "pipeline/world/staging.h"
#include "pipeline/world/world_maker.h"
#include "platform/bus/ticket.h"
#include "services/gateway/backend.h"

namespace diorama::gateway {
namespace {

// A room's thread only waits for workers, so this bounds the tasks that one world has queued.
constexpr int kRoomsAtOnce = 8;

class Worlds {
 public:
  explicit Worlds(Backend& backend) : backend_(backend) {}

  absl::StatusOr<v1::WorldReply> Generate(const v1::WorldRequest& request, const Call& call) const {
    ASSIGN_OR_RETURN(const Backend::Run run, backend_.Begin(call));
    const pipeline::WorldStages stages{
        .rooms = *run.stages,
        .read = Stage<v1::Level, v1::ReadLevelRequest>("Levels", "ReadLevel", call),
        .plan = Stage<v1::LevelPlan, v1::PlanLevelRequest>("Levels", "PlanLevel", call),
        .render = Stage<v1::RenderWorldReply, v1::RenderWorldRequest>("WorldRenderer",
                                                                      "RenderWorld", call),
        .side_by_side = kRoomsAtOnce};
    return pipeline::GenerateWorld(request, data(), *run.versions, stages);
  }

  absl::StatusOr<v1::ListStoriesReply> List(const v1::ListStoriesRequest& /*request*/) const {
    return pipeline::ListStories(data());
  }

  absl::StatusOr<v1::ShelvedStory> Get(const v1::StoryName& request) const {
    return pipeline::GetStory(request.name(), data());
  }

  absl::StatusOr<v1::Staging> Read(const v1::StoryFile& file) const {
    return pipeline::ReadStaging(file, data());
  }

  absl::StatusOr<v1::StoryFile> ReadText(const v1::EncodedFile& encoded) const {
    v1::StoryFile file;
    file.set_name(encoded.name());
    ASSIGN_OR_RETURN(*file.mutable_text(), DecodeFile(encoded.content(), encoded.name()));
    return file;
  }

 private:
  const std::filesystem::path& data() const { return backend_.environment().folders.data; }

  // Not Backend::Ask, which would count the one request twice.
  template <typename Reply, typename Request>
  std::function<absl::StatusOr<Reply>(const Request&)> Stage(const char* service,
                                                             const char* method,
                                                             const Call& call) const {
    return [this, service, method, &call](const Request& request) -> absl::StatusOr<Reply> {
      bus::Ticket ticket(
          backend_.broker(),
          {.service = service, .method = method, .request = request.SerializeAsString()}, call);
      ASSIGN_OR_RETURN(const std::string reply, ticket.Await());
      return Decode<Reply>(reply, absl::StatusCode::kInternal);
    };
  }

  Backend& backend_;
};

}  // namespace

void AddWorldRoutes(Routes& routes, Backend& backend) {
  const auto worlds = std::make_shared<const Worlds>(backend);
  Routes::Api api = routes.Serve("Worlds", Scope::kPlay);
  api.For(Scope::kGenerate).Add("GenerateWorld", "POST /v1/worlds", worlds, &Worlds::Generate);
  api.Add("ListStories", "GET /v1/stories", worlds, &Worlds::List);
  api.Add("GetStory", "GET /v1/stories/{name}", worlds, &Worlds::Get);
  api.Add("ReadStaging", "POST /v1/stagings/read", worlds, &Worlds::Read);
  api.Add("DecodeStoryFile", "POST /v1/stories/decode", worlds, &Worlds::ReadText);
}

}  // namespace diorama::gateway
