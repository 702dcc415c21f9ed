#pragma once

#include <string>
#include <vector>

#include "platform/runner/hosted.h"

namespace diorama {

// The main() of `diorama-<name>`: it serves its services over gRPC and, with --bus, as a worker,
// until SIGTERM or SIGINT, and then drains. Returns the exit status.
int RunService(const std::string& name, int argc, char** argv, const std::vector<Hosted>& hosted);

}  // namespace diorama
