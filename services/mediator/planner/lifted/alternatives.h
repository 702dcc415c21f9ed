#pragma once

#include <vector>

#include "services/mediator/planner/lifted/model.h"

namespace diorama::planner {

// Queries whose answers, taken together, include every value of `base`'s variables under which
// `condition` holds. Each extends `base` by one way of satisfying it.
std::vector<Query> Alternatives(const Model& model, const Query& base, const Clause& condition);

}  // namespace diorama::planner
