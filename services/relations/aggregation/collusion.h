#pragma once

#include <vector>

#include "services/relations/aggregation/ballots.h"

namespace diorama::relations {

// The paper's p, from the votes: the chance that partners who agree are wrong, up to 1/2. It shows
// in how often a task's first two agreements differ, long before a clique's members are known one
// by one. Workers whom `reliability` has found out over many votes no longer count.
double EstimateWrongAgreement(const Ballots& ballots, const std::vector<double>& reliability);

}  // namespace diorama::relations
