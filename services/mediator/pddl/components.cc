#include "services/mediator/pddl/components.h"

#include <algorithm>
#include <cstddef>

namespace diorama::pddl {

std::vector<int> StronglyConnectedComponents(const std::vector<std::vector<int>>& edges) {
  std::vector<int> component(edges.size(), -1);
  std::vector<int> order(edges.size(), -1);
  std::vector<int> low(edges.size());
  std::vector<size_t> next_edge(edges.size());
  std::vector<int> unassigned;
  // In place of recursion, since a chain may be as long as the input.
  std::vector<int> path;
  int visited = 0;
  int components = 0;
  const auto visit = [&](int node) {
    order[node] = low[node] = visited++;
    unassigned.push_back(node);
    path.push_back(node);
  };
  for (int root = 0; root < std::ssize(edges); ++root) {
    if (order[root] < 0) visit(root);
    while (!path.empty()) {
      const int node = path.back();
      if (next_edge[node] < edges[node].size()) {
        const int target = edges[node][next_edge[node]++];
        if (order[target] < 0) {
          visit(target);
        } else if (component[target] < 0) {
          low[node] = std::min(low[node], order[target]);
        }
        continue;
      }
      path.pop_back();
      if (!path.empty()) low[path.back()] = std::min(low[path.back()], low[node]);
      if (low[node] != order[node]) continue;
      for (; component[node] < 0; unassigned.pop_back()) component[unassigned.back()] = components;
      ++components;
    }
  }
  return component;
}

}  // namespace diorama::pddl
