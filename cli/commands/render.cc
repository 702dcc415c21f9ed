#include <functional>
#include <iostream>

#include "cli/commands/commands.h"
#include "cli/local_maker.h"
#include "cli/progress_line.h"
#include "cli/shared_flags.h"
#include "common/status_macros.h"
#include "platform/json/json.h"

namespace diorama::cli {
namespace {

absl::Status Run(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const Formats formats, ReadFormats(arguments, {.json = false}));
  ASSIGN_OR_RETURN(const int threads, ReadThreads(arguments));
  const std::string path = arguments.Text("SCENE");
  v1::Scene scene;
  RETURN_IF_ERROR(ReadJsonFile(path, scene));
  const std::filesystem::path folder = arguments.Text("--out", ".");
  RETURN_IF_ERROR(CheckOutputFolder(folder));

  ProgressLine progress;
  const auto show = [&](const std::string& step) { progress.Show(step + "…"); };
  const absl::StatusOr<MadeScene> made =
      LocalMaker(threads).Render(std::move(scene), formats, show);
  RETURN_IF_ERROR(Blame(path, made.status()));
  progress.Wipe();
  for (const std::string& note : made->notes) std::cerr << "note: " << note << "\n";
  return WriteScene(*made, formats, nullptr, std::bind_front(WriteOutput, arguments));
}

}  // namespace

Command RenderCommand() {
  return {.name = "render",
          .summary = "Write the GLB and the picture of a saved scene",
          .parameters = {{.name = "SCENE", .help = "A scene.json", .required = true},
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
