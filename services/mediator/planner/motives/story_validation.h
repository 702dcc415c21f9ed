#pragma once

#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "services/mediator/planner/task.h"

namespace diorama::planner {

// The X of (player X), or kNoPlayer.
ObjectId FindPlayer(const Task& task);

// Validate(), and then CheckMotives() if the task has motives. With facts left open, a plan is
// valid if it is so for one possibility.
absl::StatusOr<Verdict> ValidateStory(const std::shared_ptr<const pddl::LiftedTask>& lifted,
                                      const std::vector<pddl::Step>& plan,
                                      const Limits& limits = {});

}  // namespace diorama::planner
