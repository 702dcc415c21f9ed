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
  const std::string path = arguments.Text("PROBLEM");
  v1::PlaceRequest request;
  RETURN_IF_ERROR(ReadJsonFile(path, request));
  ASSIGN_OR_RETURN(const uint32_t seed, ReadSeed(arguments, request.seed()));
  request.set_seed(seed);
  RETURN_IF_ERROR(ApplyPlacerFlags(arguments, request));
  ASSIGN_OR_RETURN(const int threads, ReadThreads(arguments));

  ProgressLine progress;
  progress.Show("place…");
  const absl::StatusOr<v1::Layout> layout = LocalMaker(threads).services().Place(request).get();
  RETURN_IF_ERROR(Blame(path, layout.status()));
  progress.Wipe();
  std::cout << ToJson(*layout);
  return absl::OkStatus();
}

}  // namespace

Command PlaceCommand() {
  return {.name = "place",
          .summary = "Arrange your own objects by their relations, and print the layout as JSON",
          .parameters = {{.name = "PROBLEM",
                          .help = "A JSON file with a room, objects and relations",
                          .required = true},
                         SeedFlag(),
                         RestartsFlag(),
                         AlgorithmFlag(),
                         ThreadsFlag()},
          .run = Run};
}

}  // namespace diorama::cli
