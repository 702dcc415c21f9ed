#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "platform/rpc/call.h"

namespace diorama::gateway {

// Bounds how many calls of one kind are in progress. Thread-safe.
class Admission {
 public:
  struct Leave {
    void operator()(Admission* admission) const { --admission->inside_; }
  };
  using Pass = std::unique_ptr<Admission, Leave>;

  // `kind` names the calls in the refusal: "requests".
  Admission(std::string kind, int limit) : kind_(std::move(kind)), limit_(limit) {}

  // The call is in progress while its pass lives. Past the limit, a BusyError.
  absl::StatusOr<Pass> Enter() {
    Pass pass(this);
    if (++inside_ <= limit_) return pass;
    return BusyError("the gateway has its limit of " + std::to_string(limit_) + " " + kind_ +
                         " in progress; try again soon",
                     kRetryAfter);
  }

  int inside() const { return inside_; }

 private:
  // Several layouts have been made by then.
  static constexpr std::chrono::milliseconds kRetryAfter{200};

  const std::string kind_;
  const int limit_;
  std::atomic<int> inside_ = 0;
};

}  // namespace diorama::gateway
