#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace diorama::assets {

// Runs `work` in a child process that may take 2 GB more memory, and returns its result.
// INVALID_ARGUMENT if it fails, crashes or runs out of time. `work` must take no lock that another
// thread could hold.
absl::StatusOr<std::string> RunIsolated(
    const std::function<absl::StatusOr<std::string>()>& work,
    std::chrono::milliseconds time_limit = std::chrono::seconds(60));

// The same for each index below `count`. A child does several in turn, which saves starting one for
// each and lets them share what it has cached; one that dies takes only its own result with it.
// `take` gets each result in order, and its first error ends the run.
absl::Status RunEachIsolated(
    size_t count, const std::function<absl::StatusOr<std::string>(size_t)>& work,
    const std::function<absl::Status(size_t, absl::StatusOr<std::string>)>& take);

// A child hands back only bytes, so these make one text of several, and back.
std::string JoinTexts(const std::vector<std::string>& texts);
std::vector<std::string> SplitTexts(std::string_view joined);

}  // namespace diorama::assets
