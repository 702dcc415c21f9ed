#pragma once

#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "diorama/v1/mediator.pb.h"
#include "platform/rpc/call.h"
#include "services/mediator/adapters/planners.h"

namespace diorama::mediator {

// The Planner service of mediator.proto. Thread-safe.
class PlanningJobs {
 public:
  // A request may name one of `planners`, and can have nothing else run.
  PlanningJobs(std::vector<adapters::OutsidePlanner> planners, size_t memory_bytes)
      : planners_(std::move(planners)), memory_bytes_(memory_bytes) {}

  absl::StatusOr<v1::PlanReply> Plan(const v1::PlanRequest& request, const Call& call) const;

 private:
  const std::vector<adapters::OutsidePlanner> planners_;
  const size_t memory_bytes_;
};

}  // namespace diorama::mediator
