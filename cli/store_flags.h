// The flags by which a command works on a cluster's store instead of this machine's.
#pragma once

#include "cli/command.h"
#include "platform/config/environment.h"

namespace diorama::cli {

Command WithStoreFlags(Command command);

absl::StatusOr<Environment> OpenStore(const Arguments& arguments);

}  // namespace diorama::cli
