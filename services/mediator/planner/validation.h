// Checks steps against the PDDL itself, so that it needs no grounding and can quote the condition
// that fails.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "services/mediator/pddl/syntax.h"
#include "services/mediator/planner/limits.h"
#include "services/mediator/planner/task.h"

namespace diorama::planner {

struct Verdict {
  bool valid = false;
  // The step that cannot be taken, from 1; 0 if all can.
  int failed_step = 0;
  // "step 3, (open ann door): (has ann key) does not hold", or what the goal lacks.
  std::string reason;
  double cost = 0;
};

// Fails only past a limit, as Ground() does.
absl::StatusOr<Verdict> Validate(const pddl::LiftedTask& task, const std::vector<pddl::Step>& plan,
                                 const Limits& limits = {});

// Why `step` cannot be taken in `state`: "(not (locked door)) does not hold", or that the action or
// an object is unknown or of the wrong type. Empty if it can be taken.
std::string WhyNot(const Task& task, const State& state, const pddl::Step& step);

}  // namespace diorama::planner
