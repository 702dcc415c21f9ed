#include <functional>
#include <iostream>

#include "cli/commands/commands.h"
#include "cli/local_maker.h"
#include "cli/progress_line.h"
#include "cli/shared_flags.h"
#include "common/status_macros.h"
#include "pipeline/world.h"
#include "platform/files/files.h"
#include "platform/json/json.h"

namespace diorama::cli {
namespace {

absl::StatusOr<v1::Scene> ReadSaved(const std::string& path) {
  if (v1::Scene scene;
      ReadFile(path, kMaxJsonFileBytes).value_or("").find("\"areas\":") == std::string::npos) {
    RETURN_IF_ERROR(ReadJsonFile(path, scene));
    return scene;
  }
  v1::World world;
  RETURN_IF_ERROR(ReadJsonFile(path, world));
  absl::StatusOr<v1::Scene> scene = pipeline::SceneOf(std::move(world));
  RETURN_IF_ERROR(Blame(path, scene.status()));
  return scene;
}

absl::Status Run(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const int threads, ReadThreads(arguments));
  const std::string path = arguments.Text("SCENE");
  ASSIGN_OR_RETURN(v1::Scene scene, ReadSaved(path));
  ASSIGN_OR_RETURN(const Formats formats,
                   ReadFormats(arguments, {.json = false, .tiled = scene.has_cast()}));
  const std::filesystem::path folder = arguments.Text("--out", ".");
  RETURN_IF_ERROR(CheckOutputFolder(folder));

  ProgressLine progress;
  const auto show = [&](pipeline::Step step) { progress.Show(std::string(NameOf(step)) + "…"); };
  const absl::StatusOr<MadeScene> made =
      LocalMaker(threads).Render(std::move(scene), formats, show);
  RETURN_IF_ERROR(Blame(path, made.status()));
  progress.Wipe();
  for (const std::string& note : made->notes) std::cerr << "note: " << note << "\n";
  return WriteScene(*made, formats, nullptr, std::bind_front(WriteOutput, arguments));
}

}  // namespace

Command RenderCommand() {
  return {
      .name = "render",
      .summary = "Write the GLB and the picture of a saved scene or world",
      .parameters = {{.name = "SCENE", .help = "A scene.json or a world.json", .required = true},
                     OutFlag(),
                     OverwriteFlag(),
                     FormatsFlag("glb,png"),
                     PictureSizeFlag(),
                     EngineFlag(),
                     AgentRadiusFlag(),
                     MaxTrianglesFlag(),
                     ThreadsFlag()},
      .run = Run};
}

}  // namespace diorama::cli
