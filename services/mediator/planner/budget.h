#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <string>

#include "absl/status/status.h"

namespace diorama::planner {

using Clock = std::chrono::steady_clock;

// When to give up. Only the deadline and `cancelled` depend on the machine.
struct Limits {
  // In steps of the inner loops, each some 5 to 20 ns, whatever the size of the task.
  int64_t work = std::numeric_limits<int64_t>::max();
  Clock::time_point deadline = Clock::time_point::max();
  size_t memory_bytes = size_t{2} << 30;
  // Asked now and then, if set. True counts as running out of time.
  std::function<bool()> cancelled;
};

// How a search ends, in the order of v1::PlanReply::Result. Only kNoPlan is a proof.
enum class Outcome { kFound, kNoPlan, kOutOfTime, kOutOfMemory, kGaveUp };

// "ran out of time", of an outcome with no plan.
inline const char* ToText(Outcome outcome) {
  return std::array{"", "no plan exists", "ran out of time", "ran out of memory",
                    "ran out of its budget of work"}[static_cast<size_t>(outcome)];
}

// Counts work and memory against Limits. Once spent, it stays spent.
class Budget {
 public:
  explicit Budget(const Limits& limits) : limits_(limits) {}

  // Each returns ok().
  bool Spend(int64_t work) {
    work_ += work;
    return work_ < next_check_ ? ok() : Check();
  }
  bool Allocate(size_t bytes) { return Fits(bytes_ += bytes); }
  // For memory that the caller counts itself.
  bool Fits(size_t bytes) {
    if (ok() && bytes > limits_.memory_bytes) outcome_ = Outcome::kOutOfMemory;
    return ok();
  }

  bool ok() const { return outcome_ == Outcome::kNoPlan; }
  // Of a search that ends now, with no plan.
  Outcome outcome() const { return outcome_; }
  int64_t work() const { return work_; }
  int64_t work_limit() const { return limits_.work; }

  // What ran out, and `doing`: DEADLINE_EXCEEDED (time), RESOURCE_EXHAUSTED (memory) or ABORTED.
  absl::Status ToStatus(const std::string& doing) const {
    if (ok()) return absl::OkStatus();
    const std::string lack = std::string(ToText(outcome_)) + " ";
    if (outcome_ == Outcome::kOutOfTime) return absl::DeadlineExceededError(lack + doing);
    if (outcome_ == Outcome::kGaveUp) return absl::AbortedError(lack + doing);
    return absl::ResourceExhaustedError(lack + "(" + std::to_string(limits_.memory_bytes >> 20) +
                                        " MB) " + doing);
  }

 private:
  // A few tenths of a millisecond.
  static constexpr int64_t kWorkBetweenClockReadings = 30'000;

  // Out of line, so that Spend() stays small in the inner loops.
  [[gnu::noinline]] bool Check() {
    if (!ok()) return false;
    // Reading the clock takes as long as a step of a story, and each of those has a budget.
    const bool is_late =
        limits_.deadline != Clock::time_point::max() && Clock::now() > limits_.deadline;
    if (is_late || (limits_.cancelled && limits_.cancelled())) outcome_ = Outcome::kOutOfTime;
    if (work_ > limits_.work) outcome_ = Outcome::kGaveUp;
    next_check_ = std::min(work_ + kWorkBetweenClockReadings, limits_.work);
    return ok();
  }

  const Limits& limits_;
  Outcome outcome_ = Outcome::kNoPlan;
  int64_t work_ = 0;
  int64_t next_check_ = 0;
  size_t bytes_ = 0;
};

}  // namespace diorama::planner
