#pragma once

#include <optional>
#include <vector>

#include "services/mediator/planner/search/state_space.h"
#include "services/mediator/planner/search/state_store.h"

namespace diorama::planner {

// The operators of a cheapest plan, by A* with the landmark-cut heuristic. Empty if there is none,
// or if the budget ran out. Costs count to six decimal places.
std::optional<std::vector<int>> SearchOptimally(StateSpace& space, const Bits& start,
                                                StateStore& store);

}  // namespace diorama::planner
