#pragma once

#include <string>

#include "cli/command.h"
#include "services/expander/import/look_up.h"

namespace diorama::cli {

Parameter LiveFlag();

// With the API at DIORAMA_CONCEPTNET_API, if that is set.
expander::LookUpOptions LookUpOptionsFromEnvironment();

// With --live, adds what ConceptNet's API says of the prompt's place to the store. If the API is
// down, it says so and the command goes on with what is known.
absl::Status LookUpIfAsked(const Arguments& arguments, const std::string& prompt);

}  // namespace diorama::cli
