#pragma once

#include <cstdint>
#include <vector>

#include "services/mediator/planner/search/state_space.h"

namespace diorama::planner {

// Drops each step of `plan` that it can do without, with the later steps that then no longer apply
// (Nakhost and Müller, 2010). It stops after `work`, or when the budget is spent; `plan` stays
// valid.
void Shorten(StateSpace& space, const Bits& start, int64_t work, std::vector<int>& plan);

}  // namespace diorama::planner
