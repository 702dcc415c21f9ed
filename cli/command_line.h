#pragma once

#include <string>

#include "cli/command.h"

namespace diorama::cli {

// Runs the subcommand of `program` that the arguments name, and returns the exit status.
int RunCommandLine(const Command& program, const std::string& version, int argc, char** argv);

}  // namespace diorama::cli
