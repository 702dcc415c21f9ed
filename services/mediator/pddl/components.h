#pragma once

#include <vector>

namespace diorama::pddl {

// For each node, the number of its strongly connected component (Tarjan, 1972). No edge leads to a
// higher number. `edges[node]` lists the nodes that it points to.
std::vector<int> StronglyConnectedComponents(const std::vector<std::vector<int>>& edges);

}  // namespace diorama::pddl
