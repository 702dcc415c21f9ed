#pragma once

#include <functional>
#include <string>

#include "platform/runner/flags.h"

namespace diorama {

// The main() of a server: it answers --help and --version, sets the flags and calls `run`. An error
// is one line on stderr, and the exit status 2 for bad usage or else 3.
int RunProgram(const std::string& summary, int argc, char** argv, const Flags& flags,
               const std::function<absl::Status()>& run);

}  // namespace diorama
