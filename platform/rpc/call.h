#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <stop_token>
#include <string>

#include "absl/status/status.h"
#include "platform/telemetry/trace.h"

namespace diorama {

using Clock = std::chrono::steady_clock;

// The largest request or reply, on every way in.
inline constexpr size_t kMaxMessageBytes = size_t{16} << 20;

struct Caller;
struct Effort;

// Who called a method, and how long they still want its answer.
struct Call {
  static Call Within(Clock::duration timeout) { return {.deadline = Clock::now() + timeout}; }

  // DEADLINE_EXCEEDED or CANCELLED once the answer is no longer wanted.
  absl::Status Check() const;

  // Waits for `duration`, or less if the call ends first, and then checks.
  absl::Status Sleep(Clock::duration duration) const;

  // The same call, ending after `timeout` at the latest.
  Call AtMost(Clock::duration timeout) const;

  bool has_deadline() const { return deadline != Clock::time_point::max(); }

  std::stop_token stop;
  Clock::time_point deadline = Clock::time_point::max();
  // Which of the service's versions must answer; empty for the current one.
  std::string version;
  Trace trace;
  std::shared_ptr<Caller> caller;  // See caller.h.
  std::shared_ptr<Effort> effort;  // See effort.h.
};

// RESOURCE_EXHAUSTED, with a hint that gRPC and HTTP pass on.
absl::Status BusyError(const std::string& message, std::chrono::milliseconds retry_after);

// The hint of a BusyError, and zero for any other status.
std::chrono::milliseconds RetryAfter(const absl::Status& status);

// A status from its parts as they were sent. A code that does not exist is UNKNOWN.
absl::Status StatusFromWire(int code, const std::string& message);

}  // namespace diorama
