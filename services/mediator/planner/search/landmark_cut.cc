#include "services/mediator/planner/search/landmark_cut.h"

#include <algorithm>

namespace diorama::planner {

LandmarkCut::LandmarkCut(const StateSpace& space, const std::vector<int64_t>& costs)
    : space_(space), task_(space.task().relaxation) {
  for (int op = 0; op < task_.preconditions.size(); ++op) {
    Operator& fresh = fresh_.emplace_back();
    fresh.missing = static_cast<int>(task_.preconditions[op].size());
    if (task_.pays[op] == 0) continue;
    fresh.cost = costs[task_.operators[op]];
    if (space.IsForbidden(task_.operators[op])) ++fresh.missing;
  }
}

int LandmarkCut::CostliestOf(absl::Span<const int> propositions) const {
  int costliest = -1;
  for (const int one : propositions) {
    if (costliest < 0 || costs_[one] >= costs_[costliest]) costliest = one;
  }
  return costliest;
}

void LandmarkCut::Offer(int op) {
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
void LandmarkCut::Explore(bool first) {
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

void LandmarkCut::MarkGoalZone(int goal) {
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

void LandmarkCut::FindCut(BitsView state) {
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

int64_t LandmarkCut::Evaluate(BitsView state) {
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

}  // namespace diorama::planner
