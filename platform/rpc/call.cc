#include "platform/rpc/call.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>

#include "absl/strings/cord.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"

namespace diorama {
namespace {

constexpr char kRetryAfterMs[] = "diorama/retry-after-ms";

}  // namespace

absl::Status Call::Check() const {
  if (Clock::now() >= deadline) return absl::DeadlineExceededError("the deadline has passed");
  if (stop.stop_requested()) return absl::CancelledError("the call was cancelled");
  return absl::OkStatus();
}

absl::Status Call::Sleep(Clock::duration duration) const {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_until(lock, stop, AtMost(duration).deadline,
                                           [] { return false; });
  return Check();
}

Call Call::AtMost(Clock::duration timeout) const {
  return {stop, std::min(deadline, Clock::now() + timeout), version, trace, caller, effort};
}

absl::Status BusyError(const std::string& message, std::chrono::milliseconds retry_after) {
  absl::Status status = absl::ResourceExhaustedError(message);
  // Not from a temporary: clang 19 and g++ give that constructor of Abseil's different names.
  const std::string milliseconds = absl::StrCat(retry_after.count());
  status.SetPayload(kRetryAfterMs, absl::Cord(milliseconds));
  return status;
}

std::chrono::milliseconds RetryAfter(const absl::Status& status) {
  const auto hint = status.GetPayload(kRetryAfterMs);
  int64_t count = 0;
  return std::chrono::milliseconds(hint && absl::SimpleAtoi(std::string(*hint), &count) ? count
                                                                                        : 0);
}

absl::Status StatusFromWire(int code, const std::string& message) {
  const bool exists = code >= 0 && code <= static_cast<int>(absl::StatusCode::kUnauthenticated);
  return {exists ? static_cast<absl::StatusCode>(code) : absl::StatusCode::kUnknown, message};
}

}  // namespace diorama
