// `scene`, `world` and `render`, which write the files of one scene.
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "cli/commands/commands.h"
#include "cli/messages.h"
#include "cli/remote_maker.h"
#include "cli/scene_flags.h"
#include "cli/story/story_flags.h"
#include "common/utf8.h"
#include "common/words.h"
#include "embedded/local_maker.h"
#include "pipeline/batch/written_values.h"
#include "pipeline/files/output_folder.h"
#include "pipeline/files/room_file.h"
#include "pipeline/files/saved_scene.h"
#include "pipeline/world.h"
#include "platform/files/files.h"
#include "platform/json/json.h"

namespace diorama::cli {
namespace {

using pipeline::MadeScene;
using pipeline::Wanted;

// scene.json lists them all.
constexpr size_t kMostNamedUnplaced = 6;

pipeline::OnStep ShownOn(ProgressLine& progress) {
  return [&progress](pipeline::Step step) { progress.Show(std::string(NameOf(step)) + "…"); };
}

// A story's scene is written as a game reads it.
absl::Status Write(const Arguments& arguments, MadeScene& made, bool json,
                   pipeline::SceneMaker* maker) {
  if (!made.scene.has_cast())
    return WriteOutput(arguments, OutputOf(made, "scene", made.scene, json, maker));
  ASSIGN_OR_RETURN(const v1::World world, pipeline::WorldOf(made.scene));
  return WriteOutput(arguments, OutputOf(made, "world", world, json, maker));
}

absl::StatusOr<v1::Scene> MakeAndWrite(const Arguments& arguments, const Wanted& wanted) {
  ASSIGN_OR_RETURN(const int threads, ReadThreads(arguments));
  RETURN_IF_ERROR(pipeline::CheckOutputFolder(arguments.Text("--out", ".")));
  RETURN_IF_ERROR(LookUpIfAsked(arguments, wanted.request.scene().prompt()));
  ASSIGN_OR_RETURN(const auto maker, OpenMaker(arguments, /*is_batch=*/false, threads, {}));
  ProgressLine progress;
  ASSIGN_OR_RETURN(MadeScene made, maker->Make(wanted.request, ShownOn(progress)));
  progress.Wipe();
  RETURN_IF_ERROR(Write(arguments, made, wanted.json, maker.get()));
  PrintNotes(made.scene.notes());
  return std::move(made.scene);
}

void PrintUnplaced(const v1::Scene& scene) {
  std::vector<std::string> kinds;
  for (const v1::Unplaced& unplaced : scene.unplaced()) AddName(kinds, unplaced.category());
  if (kinds.empty()) return;
  if (kinds.size() > kMostNamedUnplaced) {
    kinds.resize(kMostNamedUnplaced);
    kinds.emplace_back("…");
  }
  std::cerr << absl::StrFormat("left out %d that did not fit: %s\n", scene.unplaced_size(),
                               absl::StrJoin(kinds, ", "));
}

void PrintSummary(const v1::Scene& scene, const std::filesystem::path& folder,
                  std::vector<std::string> files) {
  PrintUnplaced(scene);
  if (scene.crowd().backed() > 0) {
    std::cerr << absl::StrFormat("the crowd backs %d of its %d relations\n", scene.crowd().backed(),
                                 scene.crowd().pairs());
  }
  for (std::string& file : files) file = (folder / file).lexically_normal();
  const std::string extent =
      scene.has_room()   ? absl::StrFormat("%g x %g m", scene.room().width(), scene.room().depth())
      : scene.has_land() ? absl::StrFormat("%g x %g m of open ground", scene.ground().width(),
                                           scene.ground().depth())
                         : absl::StrCat(Counted(scene.spaces_size(), "space"), " on ",
                                        Counted(scene.building().storeys_size(), "storey"));
  std::cerr << absl::StrFormat("%s, seed %d: %s in %s; wrote %s\n", scene.place().name(),
                               scene.seed(), Counted(scene.placements_size(), "object"), extent,
                               absl::StrJoin(files, ", "));
}

absl::Status RunScene(const Arguments& arguments) {
  ASSIGN_OR_RETURN(Wanted wanted, ReadWanted(arguments));
  v1::SceneRequest& request = *wanted.request.mutable_scene();
  request.set_seed(kDefaultSeed);
  if (arguments.Has("--room")) {
    RETURN_IF_ERROR(pipeline::ApplyRoomFile(arguments.Text("--room"), request));
  }
  if (arguments.Has("PROMPT")) request.set_prompt(arguments.Text("PROMPT"));
  RETURN_IF_ERROR(ApplySeed(arguments, request));
  RETURN_IF_ERROR(ApplySceneFlags(arguments, request));
  if (const std::string size = arguments.Text("--size"); arguments.Has("--size")) {
    RETURN_IF_ERROR(Blame("--size", pipeline::ApplyRoomSize(size, *request.mutable_room())));
  }
  ASSIGN_OR_RETURN(const v1::Scene scene, MakeAndWrite(arguments, wanted));
  PrintSummary(scene, arguments.Text("--out", "."), wanted.FileNames());
  return absl::OkStatus();
}

absl::Status RunWorld(const Arguments& arguments) {
  ASSIGN_OR_RETURN(Wanted wanted, ReadWanted(arguments, {"json", "glb", "png", "tmj"}));
  v1::SceneRequest& request = *wanted.request.mutable_scene();
  request.set_seed(kDefaultSeed);
  RETURN_IF_ERROR(ApplySeed(arguments, request));
  RETURN_IF_ERROR(ApplyDirectionFlags(arguments, request));
  ApplyModelFlags(arguments, *request.mutable_models());
  v1::StagedStory& story = *request.mutable_story();
  if (arguments.Has("--staging")) {
    RETURN_IF_ERROR(ReadJsonFile(arguments.Text("--staging"), *story.mutable_staging()));
  }
  ASSIGN_OR_RETURN(const v1::CreateSessionRequest files, ReadStoryArguments(arguments));
  pipeline::CopyStory(files.story(), story);
  story.set_player(files.settings().player());
  absl::Status status = MakeAndWrite(arguments, wanted).status();
  // The API calls an author's rules "staging", where a command's user knows a file.
  absl::string_view why = status.message();
  if (!arguments.Has("--staging") || !absl::ConsumePrefix(&why, "staging: ")) return status;
  return {status.code(), absl::StrCat(arguments.Text("--staging"), ": ", why)};
}

absl::Status RunRender(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const int threads, ReadThreads(arguments));
  const std::string path = arguments.Text("SCENE");
  const absl::StatusOr<std::string> saved = ReadFile(path, kMaxJsonFileBytes);
  if (!saved.ok()) return Invalid(saved.status().message());
  ASSIGN_OR_RETURN(v1::Scene scene, pipeline::ReadSavedScene(*saved, path));
  std::vector<std::string> formats = {"glb", "png"};
  if (scene.has_cast()) formats.emplace_back("tmj");
  ASSIGN_OR_RETURN(Wanted wanted, ReadWanted(arguments, formats));
  RETURN_IF_ERROR(ApplyDirectionFlags(arguments, *wanted.request.mutable_scene()));
  RETURN_IF_ERROR(pipeline::CheckOutputFolder(arguments.Text("--out", ".")));
  ProgressLine progress;
  absl::StatusOr<MadeScene> made =
      embedded::LocalMaker(threads).Generate(wanted.request, ShownOn(progress), std::move(scene));
  RETURN_IF_ERROR(Blame(path, made.status()));
  progress.Wipe();
  PrintNotes(made->notes);
  return Write(arguments, *made, wanted.json, nullptr);
}

}  // namespace

Command SceneCommand() {
  const Parameters own = {
      {.name = "PROMPT",
       .help = "A place, with any wishes: kitchen, \"small office with two desks\"",
       .many = true},
      kOutFlag,
      kOverwriteFlag,
      kSeedFlag,
      {"--size", "WxD", "The floor in metres, like 5x4; by default, to suit"},
      kExtentFlag,
      {"--room", "FILE", "Your own room, objects or floor plan: JSON, or a Tiled map"},
      kFormatsFlag,
      kPictureSizeFlag};
  return {
      .name = "scene",
      .summary = "Furnish a room, building or site, and write scene.json, scene.glb and scene.png",
      .parameters = own + kDirectionFlags + kConstraintFlags + kEngineFlags + kPlacerFlags +
                    Parameters{kSourcesFlag, kLiveFlag} + kModelFlags + kVersionFlags +
                    Parameters{kThreadsFlag} + kServerFlags,
      .run = RunScene};
}

Command WorldCommand() {
  const Parameters own = {
      kOutFlag,
      kOverwriteFlag,
      kSeedFlag,
      {"--player", "NAME", "Who the player is (default: the X of (player X))"},
      {"--staging", "FILE", "Your own rules for predicates, places and things"},
      {"--formats", "LIST", "Which of json,glb,png,tmj to write; all by default"},
      {"--picture-size", "WxH", "In pixels; 1920x1080 by default"}};
  return {.name = "world",
          .summary = "Turn a story into a building of furnished rooms",
          .parameters = TaskParameters() + own + kDirectionFlags + kConstraintFlags + kEngineFlags +
                        kModelFlags + Parameters{kThreadsFlag} + kServerFlags,
          .run = RunWorld};
}

Command RenderCommand() {
  const Parameters own = {
      {.name = "SCENE", .help = "A scene.json or a world.json", .required = true},
      kOutFlag,
      kOverwriteFlag,
      {"--formats", "LIST", "Which of json,glb,png,tmj to write; glb,png by default"},
      kPictureSizeFlag};
  return {.name = "render",
          .summary = "Write the GLB and the picture of a saved scene or world",
          .parameters = own + kViewFlags + kEngineFlags + Parameters{kThreadsFlag},
          .run = RunRender};
}

}  // namespace diorama::cli
