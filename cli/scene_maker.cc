#include "cli/scene_maker.h"

#include "cli/local_maker.h"
#include "cli/remote_maker.h"
#include "common/status_macros.h"
#include "pipeline/world.h"
#include "platform/json/json.h"

namespace diorama::cli {
namespace {

constexpr char kJsonFile[] = "scene.json";
constexpr char kGlbFile[] = "scene.glb";
constexpr char kPictureFile[] = "scene.png";

// From its prompt and seed, with or without its size.
bool CanRemake(const std::string& json, SceneMaker& maker) {
  v1::Scene old;
  if (!FromJson(json, "", old).ok()) return false;
  v1::SceneRequest request;
  request.set_prompt(old.prompt());
  request.set_seed(old.seed());
  const auto gives_it = [&] {
    const auto made = maker.Make(request, {.glb = false, .picture = false}, {});
    return made.ok() && IsSameContent(json, made->scene);
  };
  if (gives_it()) return true;
  request.mutable_room()->set_width(old.room().width());
  request.mutable_room()->set_depth(old.room().depth());
  return gives_it();
}

}  // namespace

absl::StatusOr<std::unique_ptr<SceneMaker>> OpenSceneMaker(const MakerOptions& options) {
  if (!options.server.empty()) return OpenRemoteMaker(options);
  return LocalMaker::Open(options);
}

std::vector<std::string> Formats::FileNames() const {
  std::vector<std::string> names;
  if (json) names.emplace_back(kJsonFile);
  if (glb) names.emplace_back(kGlbFile);
  if (picture) names.emplace_back(kPictureFile);
  return names;
}

v1::RenderRequest Formats::ToRequest() const {
  v1::RenderRequest request;
  request.set_glb(glb);
  request.set_picture(picture);
  request.set_tiled(tiled);
  request.set_width(picture_size.width);
  request.set_height(picture_size.height);
  *request.mutable_engine() = engine.options;
  return request;
}

absl::Status WriteScene(const MadeScene& made, const Formats& formats, SceneMaker* maker,
                        const std::function<absl::Status(const Output&)>& write) {
  // A story's scene is written as a game reads it.
  v1::World world;
  if (made.scene.has_cast()) {
    ASSIGN_OR_RETURN(world, pipeline::WorldOf(made.scene));
  }
  using Subject = const google::protobuf::Message&;
  Output output{.stem = made.scene.has_cast() ? "world" : "scene",
                .subject = made.scene.has_cast() ? static_cast<Subject>(world) : made.scene,
                .is_given = maker == nullptr};
  const std::string json = formats.json ? ToJson(output.subject) : "";
  if (formats.glb) output.files.push_back({output.stem + ".glb", made.glb});
  if (formats.picture) output.files.push_back({output.stem + ".png", made.picture});
  for (const auto& [path, bytes] : made.others) output.files.push_back({path, bytes});
  if (formats.json) output.files.push_back({output.stem + ".json", json});
  if (maker != nullptr && !made.scene.has_cast()) {
    output.can_remake = [maker](const std::string& old) { return CanRemake(old, *maker); };
  }
  return write(output);
}

}  // namespace diorama::cli
