#pragma once

#include "cli/command.h"

namespace diorama::cli {

// The program, with all of the commands below.
Command DioramaCommand();

Command AssetsAddCommand();
Command AssetsLibrariesCommand();
Command AssetsExportCommand();
Command AssetsRemoveCommand();
Command AssetsSearchCommand();
Command AssetsSheetCommand();
Command BackupCommand();
Command BatchCommand();
Command BundleCommand();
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
Command StoryCommand();
Command TreeCommand();
Command LearnCommand();
Command ValidateCommand();
Command VotesCommand();
Command WorldCommand();

// With --live, adds what ConceptNet's API says of the prompt's place to the store. If the API is
// down, it says so and the command goes on with what is known.
absl::Status LookUpIfAsked(const Arguments& arguments, const std::string& prompt);

}  // namespace diorama::cli
