#pragma once

#include <functional>
#include <string>
#include <vector>

#include "platform/runner/hosted.h"

namespace diorama {

// The main() of a server: it answers --help and --version, sets the flags and calls `run`. An error
// is one line on stderr, and the exit status 2 for bad usage or else 3.
int RunProgram(const std::string& summary, int argc, char** argv, const Flags& flags,
               const std::function<absl::Status()>& run);

// The main() of `diorama-<name>`: it serves its services over gRPC and, with --bus, as a worker,
// until SIGTERM or SIGINT, and then drains. Returns the exit status.
int RunService(const std::string& name, int argc, char** argv, const std::vector<Hosted>& hosted);

}  // namespace diorama
