// What the commands that read PDDL share.
#pragma once

#include "cli/command.h"
#include "diorama/v1/mediator.pb.h"
#include "services/mediator/pddl/reader.h"

namespace diorama::cli {

// A missing file is bad input.
absl::StatusOr<pddl::Source> ReadPddlFile(const std::string& path,
                                          size_t most = pddl::kMaxSourceBytes);

// DOMAIN, PROBLEM, --player, --policy, --budget and --strict, and then `more`.
Parameters StoryParameters(const Parameters& more);

absl::StatusOr<v1::CreateSessionRequest> ReadStoryArguments(const Arguments& arguments);

}  // namespace diorama::cli
