#include "pipeline/world.h"

#include <functional>
#include <iostream>

#include "cli/commands/commands.h"
#include "cli/model_flags.h"
#include "cli/progress_line.h"
#include "cli/shared_flags.h"
#include "cli/story/story_flags.h"
#include "common/status_macros.h"
#include "platform/json/json.h"

namespace diorama::cli {
namespace {

absl::StatusOr<v1::SceneRequest> ReadRequest(const Arguments& arguments) {
  v1::SceneRequest request;
  ASSIGN_OR_RETURN(const uint32_t seed, ReadSeed(arguments, kDefaultSeed));
  request.set_seed(seed);
  ApplyModelFlags(arguments, *request.mutable_models());
  v1::StagedStory& story = *request.mutable_story();
  if (arguments.Has("--staging")) {
    RETURN_IF_ERROR(ReadJsonFile(arguments.Text("--staging"), *story.mutable_staging()));
  }
  ASSIGN_OR_RETURN(const v1::CreateSessionRequest files, ReadStoryArguments(arguments));
  pipeline::CopyStory(files.story(), story);
  story.set_player(files.settings().player());
  return request;
}

// The API calls an author's rules "staging", where a command's user knows a file.
absl::Status NameStagingFile(const absl::Status& status, const Arguments& arguments) {
  constexpr std::string_view kField = "staging: ";
  const std::string message(status.message());
  if (!arguments.Has("--staging") || !message.starts_with(kField)) return status;
  return {status.code(), arguments.Text("--staging") + ": " + message.substr(kField.size())};
}

absl::Status Run(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const Formats formats, ReadFormats(arguments, {.tiled = true}));
  ASSIGN_OR_RETURN(const v1::SceneRequest request, ReadRequest(arguments));
  ASSIGN_OR_RETURN(const int threads, ReadThreads(arguments));
  RETURN_IF_ERROR(CheckOutputFolder(arguments.Text("--out", ".")));
  ASSIGN_OR_RETURN(const std::unique_ptr<SceneMaker> maker,
                   OpenSceneMaker({.server = arguments.Text("--server"), .threads = threads}));

  ProgressLine progress;
  const auto show = [&](pipeline::Step step) { progress.Show(std::string(NameOf(step)) + "…"); };
  const absl::StatusOr<MadeScene> made = maker->Make(request, formats, show);
  RETURN_IF_ERROR(NameStagingFile(made.status(), arguments));
  progress.Wipe();
  RETURN_IF_ERROR(WriteScene(*made, formats, maker.get(), std::bind_front(WriteOutput, arguments)));
  for (const std::string& note : made->scene.notes()) std::cerr << "note: " << note << "\n";
  return absl::OkStatus();
}

}  // namespace

Command WorldCommand() {
  return {
      .name = "world",
      .summary = "Turn a PDDL story into a building of furnished rooms",
      .parameters = {{.name = "DOMAIN", .help = "A PDDL domain file", .required = true},
                     {.name = "PROBLEM", .help = "A PDDL problem file", .required = true},
                     OutFlag(),
                     OverwriteFlag(),
                     SeedFlag(),
                     {"--player", "NAME", "Who the player is (default: the X of (player X))"},
                     {"--staging", "FILE", "Your own rules for predicates, places and things"},
                     {"--formats", "LIST", "Which of json,glb,png,tmj to write; all by default"},
                     {"--picture-size", "WxH", "In pixels; 1920x1080 by default"},
                     EngineFlag(),
                     AgentRadiusFlag(),
                     MaxTrianglesFlag(),
                     LibrariesFlag(),
                     LicencesFlag(),
                     ThreadsFlag(),
                     ServerFlag()},
      .run = Run};
}

}  // namespace diorama::cli
