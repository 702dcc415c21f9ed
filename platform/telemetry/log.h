#pragma once

#include <string_view>

#include "absl/status/status.h"

namespace diorama {

// One line on stderr, after the time and the program's name. Thread-safe.
void Log(std::string_view message);

// For a failure that may repeat many times a second: at most one line a second, in all.
void LogFailure(std::string_view doing, const absl::Status& status);

}  // namespace diorama
