#include "cli/live_look_up.h"

#include <cstdlib>
#include <iostream>

#include "cli/progress_line.h"
#include "common/status_macros.h"
#include "services/expander/handler.h"

namespace diorama::cli {

Parameter LiveFlag() { return {"--live", "", "Ask ConceptNet's API about the place first"}; }

expander::LookUpOptions LookUpOptionsFromEnvironment() {
  expander::LookUpOptions options;
  if (const char* api = std::getenv("DIORAMA_CONCEPTNET_API"); api && *api) options.api = api;
  return options;
}

absl::Status LookUpIfAsked(const Arguments& arguments, const std::string& prompt) {
  if (!arguments.Has("--live")) return absl::OkStatus();
  if (arguments.Has("--server")) {
    return absl::InvalidArgumentError(
        "--live adds to this machine's knowledge, which --server does not use; run `diorama "
        "knowledge look-up --redis URL`");
  }
  const Environment environment = EmbeddedEnvironment();
  ASSIGN_OR_RETURN(const auto expander, expander::Handler::Open(environment));
  ASSIGN_OR_RETURN(const std::string place, expander->PlaceNamedIn(prompt));
  ProgressLine progress;
  progress.Show("asking ConceptNet…");
  absl::Status status =
      expander::LookUp(environment, place, LookUpOptionsFromEnvironment()).status();
  progress.Wipe();
  if (!absl::IsUnavailable(status)) return status;
  std::cerr << "note: " << status.message() << "; going on with what is known\n";
  return absl::OkStatus();
}

}  // namespace diorama::cli
