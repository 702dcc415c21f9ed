#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "services/mediator/pddl/syntax.h"
#include "services/mediator/planner/limits.h"
#include "services/mediator/planner/task.h"

namespace diorama::planner {

// Instantiates all that is reachable when deletes are ignored, so the task is valid for every state
// that any sequence of actions leads to. Past a limit, it fails with DEADLINE_EXCEEDED (time) or
// RESOURCE_EXHAUSTED (work, memory), naming the action that it was grounding.
absl::StatusOr<Task> Ground(std::shared_ptr<const pddl::LiftedTask> lifted,
                            const Limits& limits = {});

}  // namespace diorama::planner
