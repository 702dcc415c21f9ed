// JSON, and the code that first takes each message that users write in it.
#include <cstdlib>
#include <utility>

#include "common/utf8.h"
#include "diorama/v1/mediator.pb.h"
#include "diorama/v1/world.pb.h"
#include "embedded/embedded_services.h"
#include "pipeline/editing/edit_scene.h"
#include "pipeline/files/room_file.h"
#include "pipeline/files/tiled_plan.h"
#include "pipeline/request_limits.h"
#include "platform/json/json.h"
#include "services/mediator/brief/staging.h"
#include "services/placer/handler.h"
#include "services/renderer/handler.h"
#include "tests/fuzz/target.h"
#include "tests/support/scratch_folder.h"

namespace diorama::fuzz {
namespace {

bool Read(const std::string& bytes, google::protobuf::Message& message) {
  return Accepted(FromJson(bytes, "m.json", message), "m.json");
}

template <typename Message>
bool ReadsBack(const std::string& bytes) {
  Message message;
  if (!Read(bytes, message)) return false;
  const std::string json = ToJson(message);
  Require(Read(json, message) && ToJson(message) == json, json);
  return true;
}

bool RunJson(const std::string& bytes) {
  if (v1::SceneRequest request; Read(bytes, request)) {
    Accepted(pipeline::ValidateSceneRequest(request));
  }
  return ReadsBack<v1::SceneRequest>(bytes) || ReadsBack<v1::World>(bytes) ||
         ReadsBack<v1::LoadSessionRequest>(bytes);
}

bool RunRoom(const std::string& bytes) {
  v1::SceneRequest request;
  request.set_prompt("den");
  return Accepted(pipeline::ApplyRoomFile(AsFile("room.json", bytes), request), "room.json") &&
         Accepted(pipeline::ValidateSceneRequest(request));
}

// The second piece is every template that the map names.
bool RunTiled(const std::string& bytes) {
  const std::vector<std::string> pieces = Pieces(DecodeText(bytes), 2);
  const auto plan =
      pipeline::ReadTiledPlan(pieces[0], "map.tmx", [&](const std::string&) { return pieces[1]; });
  if (!Accepted(plan.status(), "map.tmx")) return false;
  v1::SceneRequest request;
  *request.mutable_room() = *plan;
  Require(!plan->spaces().empty());
  return Accepted(pipeline::ValidateSceneRequest(request));
}

bool RunProblem(const std::string& bytes) {
  v1::PlaceRequest request;
  if (!Read(bytes, request)) return false;
  request.set_restarts(1);
  const absl::StatusOr<v1::Layout> layout = placer::Handler(1).Place(request);
  if (!Accepted(layout.status())) return false;
  Require(layout->placements_size() + layout->unplaced_size() >= request.objects_size());
  return true;
}

// Has nothing, and keeps nothing.
class NoBlobs final : public BlobStore {
 public:
  absl::StatusOr<std::string> Put(std::string_view /*bytes*/) override { return "dropped"; }
  absl::StatusOr<std::string> Get(const std::string& /*hash*/) override {
    return absl::NotFoundError("no blob");
  }
  bool Contains(const std::string& /*hash*/) override { return false; }
};

bool Renders(const v1::RenderRequest& request) {
  const renderer::Handler renderer(
      {.folders = FoldersFromEnvironment(), .blobs = std::make_shared<NoBlobs>()});
  return Accepted(renderer.Render(request).status());
}

bool RunScene(const std::string& bytes) {
  v1::RenderRequest request;
  if (!Read(bytes, request)) return false;
  request.set_picture(false);
  return Renders(request);
}

Environment Offline(const ScratchFolder& home) {
  for (const char* library : {"DIORAMA_POLYHAVEN_URL", "DIORAMA_OPENVERSE_URL"}) {
    setenv(library, "off", /*overwrite=*/1);
  }
  return home.AsHome();
}

// Whatever an edit gives can be edited again.
bool Edits(v1::EditSceneRequest request) {
  static const ScratchFolder home;
  static embedded::EmbeddedServices services(Offline(home));
  const absl::StatusOr<v1::Scene> scene = pipeline::editing::EditScene(request, {}, services);
  if (!Accepted(scene.status())) return false;
  *request.mutable_scene() = *scene;
  request.clear_edits();
  const absl::Status again = pipeline::editing::EditScene(request, {}, services).status();
  Require(again.ok(), again.ToString());
  return true;
}

bool RunEdit(const std::string& bytes) {
  v1::EditSceneRequest request;
  return Read(bytes, request) && Edits(std::move(request));
}

// The bytes are the land and lots of a saved scene. The renderer and the editor get them as those
// of a whole site, and as those of a story's location.
bool RunLand(const std::string& bytes) {
  v1::Outdoors given;
  if (!Read(bytes, given)) return false;
  v1::Scene site;
  Require(Read(R"({"format": 1, "ground": {"width": 12, "depth": 12, "tile": 0.2},
      "spaces": [{"id": "yard", "details": {"open": true, "bounds": {"width": 12, "depth": 12}}}]})",
               site));
  v1::Scene world = site;
  *site.mutable_land() = given.land();
  *site.mutable_lots() = given.lots();
  v1::Space::Details& location = *world.mutable_spaces(0)->mutable_details();
  *location.mutable_outdoors() = given;
  Require(Read(R"({"width": 12, "depth": 12, "height": 2.5})", *location.mutable_room()));
  *location.add_floor() = location.bounds();
  world.mutable_cast();
  bool is_accepted = true;
  for (const v1::Scene* scene : {&site, &world}) {
    v1::RenderRequest render;
    *render.mutable_scene() = *scene;
    render.set_glb(true);
    render.set_tiled(scene == &site);
    render.mutable_engine()->set_colliders(true);
    render.mutable_engine()->set_navmesh(scene == &site);
    is_accepted &= Renders(render);
    v1::EditSceneRequest edit;
    *edit.mutable_scene() = *scene;
    edit.add_edits()->set_space("yard");
    edit.mutable_edits(0)->mutable_add()->set_category("barrel");
    is_accepted &= Edits(edit);
  }
  return is_accepted;
}

bool RunStaging(const std::string& bytes) {
  v1::Staging staging;
  return Read(bytes, staging) &&
         Accepted(mediator::brief::StagingInForce(staging, FoldersFromEnvironment().data).status(),
                  "staging");
}

}  // namespace

Targets MessageTargets() {
  return {{"json", RunJson}, {"room", RunRoom},       {"problem", RunProblem}, {"scene", RunScene},
          {"edit", RunEdit}, {"staging", RunStaging}, {"tiled", RunTiled},     {"land", RunLand}};
}

}  // namespace diorama::fuzz
