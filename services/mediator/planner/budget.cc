#include "services/mediator/planner/budget.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace diorama::planner {
namespace {

// A few tenths of a millisecond.
constexpr int64_t kWorkBetweenClockReadings = 30'000;

// Reading the clock takes as long as a step of a story, and each of those has a budget.
bool HasPassed(Clock::time_point deadline) {
  return deadline != Clock::time_point::max() && Clock::now() > deadline;
}

}  // namespace

bool Budget::Check() {
  if (!ok()) return false;
  if (work_ > limits_.work) {
    lack_ = Lack::kWork;
  } else if (HasPassed(limits_.deadline) || (limits_.cancelled && limits_.cancelled())) {
    lack_ = Lack::kTime;
  }
  next_check_ = std::min(work_ + kWorkBetweenClockReadings, limits_.work);
  return ok();
}

absl::Status Budget::ToStatus(const std::string& doing) const {
  switch (lack_) {
    case Lack::kNone:
      break;
    case Lack::kWork:
      return absl::ResourceExhaustedError("ran out of its budget of work " + doing);
    case Lack::kTime:
      return absl::DeadlineExceededError("ran out of time " + doing);
    case Lack::kMemory:
      return absl::ResourceExhaustedError(
          absl::StrCat("ran out of memory (", limits_.memory_bytes >> 20, " MB) ", doing));
  }
  return absl::OkStatus();
}

}  // namespace diorama::planner
