#include <algorithm>
#include <functional>
#include <iostream>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "cli/commands/commands.h"
#include "cli/live_look_up.h"
#include "cli/model_flags.h"
#include "cli/progress_line.h"
#include "cli/room_file.h"
#include "cli/shared_flags.h"
#include "common/status_macros.h"

namespace diorama::cli {
namespace {

// scene.json lists them all.
constexpr size_t kMostNamedUnplaced = 6;

absl::StatusOr<v1::SceneRequest> ReadRequest(const Arguments& arguments) {
  v1::SceneRequest request;
  request.set_seed(kDefaultSeed);
  if (arguments.Has("--room")) RETURN_IF_ERROR(ApplyRoomFile(arguments.Text("--room"), request));
  request.set_prompt(arguments.Text("PROMPT"));
  ASSIGN_OR_RETURN(const uint32_t seed, ReadSeed(arguments, request.seed()));
  request.set_seed(seed);
  RETURN_IF_ERROR(ApplyPlacerFlags(arguments, request));
  if (arguments.Has("--size")) {
    RETURN_IF_ERROR(Blame("--size", ApplyRoomSize(arguments.Text("--size"), request)));
  }
  if (arguments.Has("--sources")) request.clear_sources();
  for (const std::string& source : arguments.List("--sources")) request.add_sources(source);
  ApplyModelFlags(arguments, *request.mutable_models());
  return request;
}

void PrintUnplaced(const v1::Scene& scene) {
  std::vector<std::string> kinds;
  for (const v1::Unplaced& unplaced : scene.unplaced()) {
    if (std::ranges::count(kinds, unplaced.category()) == 0) kinds.push_back(unplaced.category());
  }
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
  for (const std::string& note : scene.notes()) std::cerr << "note: " << note << "\n";
  PrintUnplaced(scene);
  if (scene.crowd().backed() > 0) {
    std::cerr << absl::StrFormat("the crowd backs %d of its %d relations\n", scene.crowd().backed(),
                                 scene.crowd().pairs());
  }
  for (std::string& file : files) file = (folder / file).lexically_normal();
  std::cerr << absl::StrFormat("%s, seed %d: %d objects in %g x %g m; wrote %s\n",
                               scene.place().name(), scene.seed(), scene.placements_size(),
                               scene.room().width(), scene.room().depth(),
                               absl::StrJoin(files, ", "));
}

absl::Status Run(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const v1::SceneRequest request, ReadRequest(arguments));
  ASSIGN_OR_RETURN(const Formats formats, ReadFormats(arguments));
  ASSIGN_OR_RETURN(const int threads, ReadThreads(arguments));
  const std::filesystem::path folder = arguments.Text("--out", ".");
  RETURN_IF_ERROR(CheckOutputFolder(folder));
  RETURN_IF_ERROR(LookUpIfAsked(arguments, request.prompt()));
  ASSIGN_OR_RETURN(const std::unique_ptr<SceneMaker> maker,
                   OpenSceneMaker({.server = arguments.Text("--server"),
                                   .threads = threads,
                                   .versions = {ReadVersionFlags(arguments)}}));

  ProgressLine progress;
  const auto show = [&](pipeline::Step step) { progress.Show(std::string(NameOf(step)) + "…"); };
  ASSIGN_OR_RETURN(const MadeScene made, maker->Make(request, formats, show));
  progress.Wipe();
  RETURN_IF_ERROR(WriteScene(made, formats, maker.get(), std::bind_front(WriteOutput, arguments)));
  PrintSummary(made.scene, folder, formats.FileNames());
  return absl::OkStatus();
}

}  // namespace

Command SceneCommand() {
  return {
      .name = "scene",
      .summary = "Furnish a room, and write scene.json, scene.glb and scene.png",
      .parameters = {{.name = "PROMPT",
                      .help = "A place, with any wishes: kitchen, \"small office with two desks\"",
                      .required = true,
                      .many = true},
                     OutFlag(),
                     OverwriteFlag(),
                     SeedFlag(),
                     {"--size", "WxD", "The floor in metres, like 5x4; by default, to suit"},
                     {"--room", "FILE", "JSON of your own outline, doors, windows and objects"},
                     FormatsFlag("all"),
                     PictureSizeFlag(),
                     EngineFlag(),
                     AgentRadiusFlag(),
                     MaxTrianglesFlag(),
                     RestartsFlag(),
                     AlgorithmFlag(),
                     SourcesFlag(),
                     LiveFlag(),
                     LibrariesFlag(),
                     LicencesFlag(),
                     KnowledgeVersionFlag(),
                     LibraryVersionFlag(),
                     ThreadsFlag(),
                     ServerFlag()},
      .run = Run};
}

}  // namespace diorama::cli
