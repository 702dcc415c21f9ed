#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "services/mediator/planner/limits.h"

namespace diorama::planner {

// Counts work and memory against Limits. Once spent, it stays spent.
class Budget {
 public:
  enum class Lack { kNone, kWork, kTime, kMemory };

  explicit Budget(const Limits& limits) : limits_(limits) {}

  // Each returns ok().
  bool Spend(int64_t work) {
    work_ += work;
    return work_ < next_check_ ? ok() : Check();
  }
  bool Allocate(size_t bytes) { return Fits(bytes_ += bytes); }
  // For memory that the caller counts itself.
  bool Fits(size_t bytes) {
    if (ok() && bytes > limits_.memory_bytes) lack_ = Lack::kMemory;
    return ok();
  }

  bool ok() const { return lack_ == Lack::kNone; }
  Lack lack() const { return lack_; }
  int64_t work() const { return work_; }
  int64_t work_limit() const { return limits_.work; }

  // "ran out of time " and `doing`; OK if nothing has run out.
  absl::Status ToStatus(const std::string& doing) const;

 private:
  bool Check();

  const Limits& limits_;
  Lack lack_ = Lack::kNone;
  int64_t work_ = 0;
  int64_t next_check_ = 0;
  size_t bytes_ = 0;
};

}  // namespace diorama::planner
