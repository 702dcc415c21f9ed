#pragma once

#include "cli/command.h"

namespace diorama::cli {

// The program, with all of the commands below.
Command DioramaCommand();

// Each is in the file of its name.
Command AssetsAddCommand();
Command AssetsLibrariesCommand();
Command AssetsExportCommand();
Command AssetsRemoveCommand();
Command AssetsSearchCommand();
Command AssetsSheetCommand();
Command BackupCommand();
Command BatchCommand();
Command CompletionCommand();
Command ExpandCommand();
Command KnowledgeCommand();
Command PlaceCommand();
Command PlacesCommand();
Command PlanCommand();
Command PlayCommand();
Command RenderCommand();
Command RestoreCommand();
Command SceneCommand();
Command ServeCommand();
Command StatusCommand();
Command TreeCommand();
Command ValidateCommand();
Command VotesCommand();
Command WorldCommand();

}  // namespace diorama::cli
