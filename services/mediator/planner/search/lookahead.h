#pragma once

#include <vector>

#include "services/mediator/planner/search/ff_heuristic.h"
#include "services/mediator/planner/search/state_space.h"

namespace diorama::planner {

// Takes as many steps of `relaxed_plan` as really apply, the cheapest first (Vidal, 2004). Moves
// `state` to where they lead, and returns their operators.
std::vector<int> LookAhead(StateSpace& space, std::vector<RelaxedStep> relaxed_plan, Bits& state);

}  // namespace diorama::planner
