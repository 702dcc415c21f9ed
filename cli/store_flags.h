// The flags by which a command works on a cluster's store instead of this machine's.
#pragma once

#include "cli/command.h"
#include "platform/config/environment.h"
#include "platform/runner/flags.h"

namespace diorama::cli {

Command WithStoreFlags(Command command);

absl::StatusOr<Environment> OpenStore(const Arguments& arguments);

// For a command that takes a server's own flags.
Parameters ParametersOf(const Flags& flags);
absl::Status SetFlagsFrom(const Arguments& arguments, const Flags& flags);

}  // namespace diorama::cli
