#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <queue>
#include <tuple>
#include <utility>
#include <vector>

#include "services/mediator/planner/search/searches.h"
#include "services/mediator/planner/search/state_space.h"
#include "services/mediator/planner/search/state_store.h"

namespace diorama::planner {
namespace {

// The landmark-cut heuristic (Helmert and Domshlak, 2009), which never overestimates.
class LandmarkCut {
 public:
  static constexpr int64_t kInfinite = INT64_MAX;

  // `costs` are by operator.
  LandmarkCut(const StateSpace& space, const std::vector<int64_t>& costs)
      : space_(space), task_(space.task().relaxation) {
    for (int op = 0; op < task_.preconditions.size(); ++op) {
      fresh_.push_back({task_.pays[op] == 0 ? 0 : costs[task_.operators[op]], space.Needs(op)});
    }
  }

  int64_t Evaluate(BitsView state) {
    const std::vector<int>& goal = space_.task().goal;
    if (goal.empty()) return 0;
    operators_ = fresh_;
    costs_.assign(task_.propositions, kInfinite);
    space_.ForEachTrueLiteral(state, [&](int literal) {
      costs_[literal] = 0;
      queue_.emplace(0, literal);
    });
    for (const int op : task_.unconditional) {
      if (operators_[op].missing == 0) Offer(op);
    }
    Explore(/*first=*/true);
    if (costs_[CostliestOf(goal)] == kInfinite) return kInfinite;
    int64_t total = 0;
    while (costs_[CostliestOf(goal)] > 0 && space_.budget().Spend(task_.propositions / 16)) {
      MarkGoalZone(CostliestOf(goal));
      FindCut(state);
      int64_t cheapest = kInfinite;
      for (const int op : cut_) cheapest = std::min(cheapest, operators_[op].cost);
      total += cheapest;
      for (const int op : cut_) {
        operators_[op].cost -= cheapest;
        Offer(op);
      }
      Explore(/*first=*/false);
    }
    return total;
  }

 private:
  enum class Zone : uint8_t { kNone, kBeforeCut, kGoal };

  struct Operator {
    int64_t cost = 0;
    int missing = 0;
    // Its costliest precondition; -1 if it has none.
    int supporter = -1;
  };

  void Offer(int op) {
    Operator& offered = operators_[op];
    offered.supporter = CostliestOf(task_.preconditions[op]);
    const int64_t cost = offered.cost + (offered.supporter < 0 ? 0 : costs_[offered.supporter]);
    for (const int effect : task_.effects[op]) {
      if (cost >= costs_[effect]) continue;
      costs_[effect] = cost;
      queue_.emplace(cost, effect);
    }
  }

  // The max heuristic: from nothing the first time, and then from the costs that a cut has lowered.
  void Explore(bool first) {
    while (!queue_.empty()) {
      const auto [cost, proposition] = queue_.top();
      queue_.pop();
      if (costs_[proposition] < cost) continue;
      space_.budget().Spend(4 + std::ssize(task_.needed_by[proposition]));
      for (const int op : task_.needed_by[proposition]) {
        if (first ? --operators_[op].missing == 0 : operators_[op].supporter == proposition)
          Offer(op);
      }
    }
  }

  int CostliestOf(absl::Span<const int> propositions) const {
    int costliest = -1;
    for (const int one : propositions) {
      if (costliest < 0 || costs_[one] >= costs_[costliest]) costliest = one;
    }
    return costliest;
  }

  void MarkGoalZone(int goal) {
    zones_.assign(task_.propositions, Zone::kNone);
    zones_[goal] = Zone::kGoal;
    open_.assign(1, goal);
    while (!open_.empty()) {
      const int proposition = open_.back();
      open_.pop_back();
      for (const int op : task_.achieved_by[proposition]) {
        const int supporter = operators_[op].supporter;
        if (operators_[op].cost > 0 || supporter < 0 || zones_[supporter] == Zone::kGoal) continue;
        zones_[supporter] = Zone::kGoal;
        open_.push_back(supporter);
      }
    }
  }

  void FindCut(BitsView state) {
    cut_.clear();
    const auto reach = [&](int proposition) {
      if (zones_[proposition] != Zone::kNone) return;
      zones_[proposition] = Zone::kBeforeCut;
      open_.push_back(proposition);
    };
    const auto follow = [&](int op) {
      const absl::Span<const int> effects = task_.effects[op];
      const auto in_goal_zone = [&](int effect) { return zones_[effect] == Zone::kGoal; };
      if (std::ranges::any_of(effects, in_goal_zone)) return cut_.push_back(op);
      for (const int effect : effects) reach(effect);
    };
    space_.ForEachTrueLiteral(state, reach);
    for (const int op : task_.unconditional) {
      if (operators_[op].missing == 0) follow(op);
    }
    while (!open_.empty()) {
      const int proposition = open_.back();
      open_.pop_back();
      space_.budget().Spend(1 + std::ssize(task_.needed_by[proposition]));
      for (const int op : task_.needed_by[proposition]) {
        if (operators_[op].supporter == proposition) follow(op);
      }
    }
  }

  const StateSpace& space_;
  const Relaxation& task_;
  std::vector<Operator> fresh_;
  std::vector<Operator> operators_;
  // By proposition.
  std::vector<int64_t> costs_;
  std::vector<Zone> zones_;
  using Entry = std::pair<int64_t, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
  std::vector<int> open_;
  std::vector<int> cut_;
};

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
                                                int64_t& evaluated) {
  StateStore store;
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
      ++evaluated;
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
      if (!space.Admits(op, state)) continue;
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
