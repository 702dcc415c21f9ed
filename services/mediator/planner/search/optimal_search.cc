#include "services/mediator/planner/search/optimal_search.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <queue>
#include <tuple>

#include "services/mediator/planner/search/landmark_cut.h"

namespace diorama::planner {
namespace {

constexpr double kCostUnits = 1e6;
// So that a million steps of the dearest action still fit in 63 bits.
constexpr double kMaxWholeCost = 4e12;

std::vector<int64_t> WholeCosts(const std::vector<double>& costs) {
  double units = kCostUnits;
  for (const double cost : costs) {
    while (cost * units > kMaxWholeCost) units /= 10;
  }
  std::vector<int64_t> whole;
  for (const double cost : costs) whole.push_back(std::llround(cost * units));
  return whole;
}

struct Node {
  int64_t spent = 0;
  int64_t estimate = 0;
};

}  // namespace

std::optional<std::vector<int>> SearchOptimally(StateSpace& space, const Bits& start,
                                                StateStore& store) {
  const std::vector<int64_t> costs = WholeCosts(space.task().costs);
  LandmarkCut heuristic(space, costs);
  Budget& budget = space.budget();
  // The whole estimate, then the part still to go, then the state.
  using Entry = std::tuple<int64_t, int64_t, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  std::vector<Node> nodes;
  const auto reach = [&](Bits& state, StateStore::Origin origin, int64_t spent) {
    const int id = store.Insert(state, origin);
    if (id == std::ssize(nodes)) {
      space.Derive(state);
      nodes.push_back({spent, heuristic.Evaluate(state)});
    } else if (spent < nodes[id].spent) {
      nodes[id].spent = spent;
      store.Reroute(id, origin);
    } else {
      return;
    }
    const int64_t estimate = nodes[id].estimate;
    if (estimate != LandmarkCut::kInfinite) open.emplace(spent + estimate, estimate, id);
  };

  store.Reset(space.task().basic_words);
  Bits state;
  Bits next = start;
  std::vector<int> applicable;
  reach(next, {}, 0);
  while (!open.empty() && budget.Spend(20)) {
    const auto [total, estimate, id] = open.top();
    open.pop();
    const int64_t spent = nodes[id].spent;
    if (total > spent + estimate) continue;
    space.Unpack(store[id], state);
    if (space.IsGoal(state)) return store.PathTo(id);
    space.ListApplicable(state, applicable);
    for (const int op : applicable) {
      space.Apply(op, state, next);
      reach(next, {id, op}, spent + costs[op]);
      const size_t bytes =
          store.Bytes() + nodes.size() * sizeof(Node) + open.size() * sizeof(Entry);
      if (!budget.Fits(2 * bytes)) break;
    }
  }
  return std::nullopt;
}

}  // namespace diorama::planner
