// The parameters that `play` and `tree` share.
#pragma once

#include <vector>

#include "cli/command.h"
#include "diorama/v1/mediator.pb.h"

namespace diorama::cli {

// DOMAIN, PROBLEM, --player, --policy, --budget and --strict, and then `more`.
std::vector<Parameter> StoryParameters(const std::vector<Parameter>& more);

absl::StatusOr<v1::CreateSessionRequest> ReadStoryArguments(const Arguments& arguments);

}  // namespace diorama::cli
