#include <iostream>

#include "cli/commands/commands.h"
#include "common/status_macros.h"
#include "embedded/embedded_services.h"
#include "platform/json/json.h"

namespace diorama::cli {
namespace {

absl::Status Run(const Arguments& arguments) {
  embedded::EmbeddedServices services(EmbeddedEnvironment());
  ASSIGN_OR_RETURN(
      const v1::ListPlacesReply known,
      services.Ask<v1::ListPlacesReply>("Expander", "ListPlaces", v1::ListPlacesRequest()).get());
  if (arguments.Has("--json")) {
    std::cout << ToJson(known);
    return absl::OkStatus();
  }
  for (const v1::KnownName& name : arguments.Has("--things") ? known.things() : known.places()) {
    std::cout << name.name() << "\n";
  }
  return absl::OkStatus();
}

}  // namespace

Command PlacesCommand() {
  return {.name = "places",
          .summary = "List the places that have facts of their own",
          .parameters = {{"--things", "", "List the things instead"},
                         {"--json", "", "Print both as JSON, with their other names and kinds"}},
          .run = Run};
}

}  // namespace diorama::cli
