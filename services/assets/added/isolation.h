#pragma once

#include <chrono>
#include <functional>
#include <string>

#include "absl/status/statusor.h"

namespace diorama::assets {

// Runs `work` in a child process that may take 2 GB more memory, and returns its result.
// INVALID_ARGUMENT if it fails, crashes or runs out of time. `work` must take no lock that another
// thread could hold.
absl::StatusOr<std::string> RunIsolated(
    const std::function<absl::StatusOr<std::string>()>& work,
    std::chrono::milliseconds time_limit = std::chrono::seconds(60));

}  // namespace diorama::assets
