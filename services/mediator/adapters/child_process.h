#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "services/mediator/planner/budget.h"

namespace diorama::adapters {

struct ChildExit {
  // The limit that it passed, if any.
  std::optional<planner::Outcome> stopped;
  // -1 if a signal ended it.
  int exit_status = -1;
  int signal = 0;
};

// Runs a program, with no shell, in `folder`, where it writes the files "stdout" and "stderr". It
// gets no input, and of the environment only what programs need to start. When it ends, or its time
// is up, or its processes together use more memory than the limit, they are all killed.
absl::StatusOr<ChildExit> RunChild(const std::vector<std::string>& command,
                                   const std::filesystem::path& folder,
                                   const planner::Limits& limits);

// The whole seconds until the deadline, rounded up: from 1 to a year's.
int64_t SecondsLeft(const planner::Limits& limits);

}  // namespace diorama::adapters
