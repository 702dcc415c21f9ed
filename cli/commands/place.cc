#include "cli/commands/commands.h"
#include "cli/messages.h"
#include "cli/scene_flags.h"
#include "embedded/local_maker.h"
#include "platform/json/json.h"

namespace diorama::cli {
namespace {

absl::Status Run(const Arguments& arguments) {
  const std::string path = arguments.Text("PROBLEM");
  v1::PlaceRequest request;
  RETURN_IF_ERROR(ReadJsonFile(path, request));
  RETURN_IF_ERROR(ApplySeed(arguments, request));
  RETURN_IF_ERROR(ApplyPlacerFlags(arguments, request));
  ASSIGN_OR_RETURN(const int threads, ReadThreads(arguments));

  ProgressLine progress;
  progress.Show("place…");
  const auto layout = embedded::LocalMaker(threads).services().Place(request).get();
  RETURN_IF_ERROR(Blame(path, layout.status()));
  progress.Wipe();
  std::cout << ToJson(*layout);
  return absl::OkStatus();
}

}  // namespace

Command PlaceCommand() {
  const Parameter problem = {"PROBLEM", "", "A JSON file with a room, objects and relations", true};
  return {.name = "place",
          .summary = "Arrange your own objects by their relations, and print the layout as JSON",
          .parameters = Parameters{problem, kSeedFlag} + kPlacerFlags + Parameters{kThreadsFlag},
          .run = Run};
}

}  // namespace diorama::cli
