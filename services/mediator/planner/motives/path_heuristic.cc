#include "services/mediator/planner/motives/path_heuristic.h"

#include <algorithm>
#include <functional>

namespace diorama::planner {
namespace {

constexpr int kUnreached = FfHeuristic::kUnreached;
// Above this, ways count as equally dear.
constexpr int64_t kMaxCost = 1'000'000;

}  // namespace

void PathHeuristic::Reset(const Stage& stage, const Links& links, const StateSpace& space) {
  stage_ = &stage;
  links_ = &links;
  space_ = &space;
  ff_.Reset(space);
  reached_.resize(links.made_by.size());
}

int64_t PathHeuristic::CostOfTheRest(int op, int link) const {
  if (op < 0 || space_->IsForbidden(op)) return kUnreached;
  const SearchTask& task = stage_->task;
  if (op < task.action_count() && !stage_->may_serve[task.actions[op]]) return kUnreached;
  int64_t cost = 0;
  for (const int literal : task.preconditions[op]) {
    if (ff_.CostOf(literal) == kUnreached) return kUnreached;
    if (literal != link) cost += ff_.CostOf(literal);
  }
  return std::min(cost, kMaxCost);
}

bool PathHeuristic::MayBeDelivered(int literal) const {
  return std::ranges::any_of(links_->made_by[literal], [&](int step) {
    return !links_->agents[step].empty() &&
           CostOfTheRest(stage_->task.operators[step], -1) != kUnreached;
  });
}

int PathHeuristic::FindWay(int want, int link, absl::FunctionRef<bool(int literal)> may_use) {
  const SearchTask& task = stage_->task;
  const ObjectId character = links_->wants[want].character;
  const auto reach = [&](int literal, int64_t whole_cost, int from, int op) {
    const int cost = static_cast<int>(std::min(whole_cost, kMaxCost));
    Reached& known = reached_[literal];
    if ((known.search == search_ && known.cost <= cost) || (from >= 0 && !may_use(literal))) return;
    known = {search_, cost, from, op};
    open_.emplace_back(cost, literal);
    std::ranges::push_heap(open_, std::greater<>());
  };
  ++search_;
  open_.clear();
  reach(link, 0, -1, -1);
  while (!open_.empty()) {
    std::ranges::pop_heap(open_, std::greater<>());
    const auto [cost, literal] = open_.back();
    open_.pop_back();
    if (reached_[literal].cost < cost) continue;
    if (std::ranges::count(links_->goal_needs[want], literal) > 0) return literal;
    space_->budget().Spend(5 + std::ssize(links_->needed_by[literal]));
    for (const int step : links_->needed_by[literal]) {
      if (!links_->IsOpenTo(step, character)) continue;
      const bool is_trigger = step >= links_->actions;
      const int op =
          is_trigger ? task.action_count() + step - links_->actions : task.operators[step];
      const int64_t rest = CostOfTheRest(op, literal);
      if (rest == kUnreached) continue;
      for (const int made : links_->makes[step]) {
        reach(made, cost + rest + (is_trigger ? 0 : 1), literal, op);
      }
    }
    const int order = links_->DelegationOf(literal, character);
    if (order < 0 || stage_->met[order] < 0) continue;
    const int rest = ff_.CostOf(2 * stage_->met[order]);
    if (rest == kUnreached) continue;
    for (const int made : links_->goal_needs[order]) {
      if (MayBeDelivered(made)) reach(made, cost + rest, literal, -1);
    }
  }
  return -1;
}

int PathHeuristic::Estimate(int want, int link, absl::FunctionRef<bool(int literal)> may_use) {
  const SearchTask& task = stage_->task;
  const int met = 2 * stage_->met[want];
  if (ff_.CostOf(met) == kUnreached) return kDeadEnd;
  const int last = FindWay(want, link, may_use);
  if (last < 0) return kDeadEnd;
  subgoals_.clear();
  way_.clear();
  first_op_ = -1;
  for (int literal = last; literal != link; literal = reached_[literal].from) {
    const auto [search, cost, from, op] = reached_[literal];
    if (op < 0) {
      subgoals_.push_back(2 * stage_->met[links_->want_of[VariableOf(from)]]);
      continue;
    }
    std::ranges::remove_copy(task.preconditions[op], std::back_inserter(subgoals_), from);
    if (op < task.action_count()) way_.push_back(first_op_ = op);
  }
  subgoals_.push_back(met);
  const int relaxed = ff_.CountPlan(subgoals_);
  return relaxed +
         static_cast<int>(std::ranges::count_if(way_, [&](int op) { return !ff_.Counts(op); }));
}

}  // namespace diorama::planner
