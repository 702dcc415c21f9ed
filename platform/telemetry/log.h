// The process's log, on stderr. A line carries the trace of the thread that writes it, if that is
// in a TraceScope. Thread-safe.
#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"

namespace diorama {

enum class LoggedCalls { kNone, kFailed, kAll };

// Until this is called, lines are text, and calls are not logged.
void ConfigureLog(bool as_json, LoggedCalls calls);

void Log(std::string_view message);
void LogWarning(std::string_view message);

// For a failure that may repeat many times a second: at most one line a second, in all.
void LogFailure(std::string_view doing, const absl::Status& status);

// A call that has ended, if such calls are logged. Fields with no value are left out.
using LogFields = std::vector<std::pair<const char*, std::string>>;
void LogCall(const std::string& name, const absl::Status& status,
             std::chrono::duration<double> duration, LogFields fields);

}  // namespace diorama
