// Restarting weighted A* (Richter, Thayer and Ruml, 2010): lazy searches that count costs, each
// bounded by the best plan so far and less greedy than the one before.

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <optional>
#include <queue>
#include <tuple>
#include <utility>
#include <vector>

#include "services/mediator/planner/planner.h"
#include "services/mediator/planner/search/ff_heuristic.h"
#include "services/mediator/planner/search/searches.h"
#include "services/mediator/planner/search/state_store.h"

namespace diorama::planner {
namespace {

// Of the estimate against what was spent. The last is repeated.
constexpr std::array kGreeds = {5.0, 3.0, 2.0, 1.5, 1.0};
// The extra turns of the preferred moves when the estimate reaches a new low.
constexpr int kProgressReward = 1000;

// FF keeps a bucket for each sum of weights, so costs are scaled to small whole numbers.
constexpr double kWeightOfTheMedian = 6;
constexpr double kMaxWeight = 200;

// Of the actions that cost something; 1 if none does.
double MedianCost(std::vector<double> costs) {
  std::erase(costs, 0.0);
  if (costs.empty()) return 1;
  const auto middle = costs.begin() + std::ssize(costs) / 2;
  std::ranges::nth_element(costs, middle);
  return *middle;
}

class ImprovingSearch {
 public:
  ImprovingSearch(StateSpace& space, int64_t work)
      : space_(space),
        costs_(space.task().costs),
        last_work_(space.budget().work() + work),
        step_cost_(MedianCost(costs_) / kWeightOfTheMedian) {
    std::vector<int> weights;
    for (const double cost : costs_) {
      weights.push_back(1 + static_cast<int>(std::min(cost / step_cost_, kMaxWeight)));
    }
    if (std::ranges::count(costs_, costs_.front()) == std::ssize(costs_)) weights.clear();
    ff_.Reset(space, std::move(weights));
  }

  double CostOf(const std::vector<int>& plan) const {
    double cost = 0;
    for (const int op : plan) cost += costs_[op];
    return cost;
  }

  // A plan that costs less than `bound`, unless there is none or the work runs out.
  std::optional<std::vector<int>> Run(const Bits& start, double bound, double greed) {
    bound_ = bound;
    greed_ = greed;
    lists_ = {};
    turns_ = {};
    lowest_ = HUGE_VAL;
    store_.Reset(space_.task().basic_words);
    store_.Insert(start, {});
    spent_.assign(1, 0);
    state_ = start;
    Expand(0);
    Budget& budget = space_.budget();
    while (!lists_[kAll].empty() && budget.work() < last_work_ && budget.Spend(15)) {
      const int list = !lists_[kPreferred].empty() && turns_[kPreferred] <= turns_[kAll];
      ++turns_[list];
      const auto [key, order, parent, op] = lists_[list].top();
      lists_[list].pop();
      const std::optional<int> reached = Reach(parent, op);
      if (!reached) continue;
      if (space_.IsGoal(state_)) return store_.PathTo(*reached);
      Expand(*reached);
      if (!budget.Fits(2 * (store_.Bytes() + 2 * sizeof(Move) * lists_[kAll].size()))) break;
    }
    return std::nullopt;
  }

 private:
  enum List { kAll, kPreferred };
  // The key, the order of arrival, the state and the operator.
  using Move = std::tuple<double, int, int, int>;

  // The state that `op` leads to, which is then `state_`, unless it was reached as cheaply before.
  std::optional<int> Reach(int parent, int op) {
    const double spent = spent_[parent] + costs_[op];
    space_.Unpack(store_[parent], parent_state_);
    space_.Apply(op, parent_state_, state_);
    const int known = store_.Find(state_);
    if ((known >= 0 && spent_[known] <= spent) || !space_.budget().ok()) return std::nullopt;
    if (!space_.Admits(op, parent_state_)) return std::nullopt;
    const int reached = store_.Insert(state_, {parent, op});
    store_.Reroute(reached, {parent, op});
    spent_.resize(store_.size());
    spent_[reached] = spent;
    space_.Derive(state_);
    return reached;
  }

  void Expand(int state) {
    if (ff_.Evaluate(state_) == kDeadEnd) return;
    // A step that is free still counts for a little, or the search would wander among such steps.
    double estimate = 0;
    for (const RelaxedStep& step : ff_.plan()) estimate += costs_[step.op] + step_cost_;
    if (estimate < lowest_) turns_[kPreferred] -= kProgressReward;
    lowest_ = std::min(lowest_, estimate);
    space_.ListApplicable(state_, applicable_);
    for (const int op : applicable_) {
      const double spent = spent_[state] + costs_[op];
      if (spent >= bound_) continue;
      // A step of the relaxed plan is paid for in the estimate.
      const bool is_preferred = ff_.Prefers(op);
      const double left = is_preferred ? estimate - costs_[op] : estimate;
      const Move move = {spent + greed_ * left, arrivals_++, state, op};
      lists_[kAll].push(move);
      if (is_preferred) lists_[kPreferred].push(move);
    }
    space_.budget().Spend(3 * std::ssize(applicable_));
  }

  StateSpace& space_;
  const std::vector<double>& costs_;
  const int64_t last_work_;
  const double step_cost_;
  double bound_ = 0;
  double greed_ = 1;
  double lowest_ = 0;
  int arrivals_ = 0;
  FfHeuristic ff_;
  StateStore store_;
  // By state.
  std::vector<double> spent_;
  std::array<std::priority_queue<Move, std::vector<Move>, std::greater<>>, 2> lists_;
  // How often each list was used, less its rewards.
  std::array<int64_t, 2> turns_ = {};
  Bits state_;
  Bits parent_state_;
  std::vector<int> applicable_;
};

}  // namespace

void Improve(StateSpace& space, const Bits& start, std::vector<int>& plan, int64_t work) {
  // Sums of the same costs in another order differ by less than this.
  constexpr double kRounding = 1e-9;
  if (plan.empty()) return;
  ImprovingSearch search(space, work);
  for (size_t round = 0;; ++round) {
    const double greed = kGreeds[std::min(round, kGreeds.size() - 1)];
    std::optional<std::vector<int>> cheaper =
        search.Run(start, search.CostOf(plan) * (1 - kRounding), greed);
    if (!cheaper) return;
    plan = *std::move(cheaper);
    Shorten(space, start, plan, space.budget(), work / 4);
  }
}

}  // namespace diorama::planner
