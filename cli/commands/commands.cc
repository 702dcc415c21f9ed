#include "cli/commands/commands.h"

namespace diorama::cli {

Command DioramaCommand() {
  return {
      .name = "diorama",
      .summary = "Turns words into furnished 3D places. Try: diorama scene kitchen",
      .subcommands = {
          SceneCommand(),
          BatchCommand(),
          PlacesCommand(),
          ExpandCommand(),
          PlaceCommand(),
          RenderCommand(),
          StoryCommand(),
          PlanCommand(),
          ValidateCommand(),
          PlayCommand(),
          TreeCommand(),
          LearnCommand(),
          WorldCommand(),
          ServeCommand(),
          StatusCommand(),
          BundleCommand(),
          BackupCommand(),
          RestoreCommand(),
          KnowledgeCommand(),
          VotesCommand(),
          {.name = "assets",
           .summary = "Look at the models that things get, and add your own",
           .subcommands = {AssetsSearchCommand(), AssetsSheetCommand(), AssetsAddCommand(),
                           AssetsExportCommand(), AssetsRemoveCommand(), AssetsLibrariesCommand()}},
          CompletionCommand(),
      }};
}

}  // namespace diorama::cli
