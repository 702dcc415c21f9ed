#pragma once

#include <string>

#include "platform/rpc/service.h"

namespace diorama {

// The main() of `diorama-<name>`: it serves the service over gRPC and, with --bus, as a worker,
// until SIGTERM or SIGINT, and then drains. Returns the exit status.
int RunService(const std::string& name, int argc, char** argv, BindService bind);

}  // namespace diorama
