#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "services/mediator/planner/search/state_space.h"

namespace diorama::planner {

inline constexpr int kDeadEnd = -1;

struct RelaxedStep {
  // Of a subgoal that it achieves.
  int cost = 0;
  int op = 0;

  friend auto operator<=>(const RelaxedStep&, const RelaxedStep&) = default;
};

// The length of a plan that ignores deletes (Hoffmann and Nebel, 2001), built from the achievers
// that are cheapest by the additive heuristic (Keyder and Geffner, 2008).
class FfHeuristic {
 public:
  static constexpr int kUnreached = std::numeric_limits<int>::max();

  // Achievers are chosen by `weights`, which are by operator and above 0. With none, each is 1.
  void Reset(const StateSpace& space, std::vector<int> weights = {}) {
    space_ = &space;
    weights_ = std::move(weights);
    const SearchTask& task = space.task();
    const Relaxation& relaxation = task.relaxation;
    fresh_.resize(relaxation.operators.size());
    for (int op = 0; op < std::ssize(fresh_); ++op)
      fresh_[op] = {space.Needs(op),
                    relaxation.pays[op] == 0 ? 0 : WeightOf(relaxation.operators[op])};
    is_goal_.assign(relaxation.propositions, 0);
    for (const int literal : task.goal) is_goal_[literal] = 1;
    supported_.resize(relaxation.propositions);
    counted_.resize(task.actions.size());
    preferred_.resize(task.actions.size());
    if (buckets_.empty()) buckets_.resize(1);
  }

  // kDeadEnd if there is no such plan.
  int Evaluate(BitsView state) {
    const std::vector<int>& goal = space_->task().goal;
    return Explore(state, goal.size()) ? CountPlan(goal) : kDeadEnd;
  }

  // For other goals than the task's: this finds the cost of all that can be reached from `state`,
  // for the next two.
  void ExploreAll(BitsView state) { Explore(state, std::numeric_limits<size_t>::max()); }
  int CostOf(int literal) const { return reached_[literal].cost; }

  // The length of a plan for `goals`, which were reached.
  int CountPlan(const std::vector<int>& goals) {
    ++evaluation_;
    const SearchTask& task = space_->task();
    plan_.clear();
    subgoals_ = goals;
    while (!subgoals_.empty()) {
      const int subgoal = subgoals_.back();
      subgoals_.pop_back();
      const auto [cost, achiever] = reached_[subgoal];
      if (achiever < 0 || std::exchange(supported_[subgoal], evaluation_) == evaluation_) continue;
      for (const int needed : task.relaxation.preconditions[achiever]) subgoals_.push_back(needed);
      const int op = task.relaxation.operators[achiever];
      if (op < 0) continue;
      if (std::exchange(counted_[op], evaluation_) != evaluation_) plan_.push_back({cost, op});
      // Past the literals, it is only the step before a conditional effect.
      if (cost == WeightOf(op) && subgoal < 2 * task.variables) preferred_[op] = evaluation_;
    }
    return static_cast<int>(plan_.size());
  }

  // Whether the last plan could start with `op`, given that it is applicable.
  bool Prefers(int op) const { return preferred_[op] == evaluation_; }
  bool Counts(int op) const { return counted_[op] == evaluation_; }
  // The last plan, in no order.
  const std::vector<RelaxedStep>& plan() const { return plan_; }

 private:
  // Additive costs can double at each level; above this they count as equal.
  static constexpr int kMaxCost = 30'000;

  struct Progress {
    int missing = 0;
    int cost = 0;
  };

  struct Reached {
    int cost = 0;
    int achiever = -1;
  };

  int WeightOf(int op) const { return weights_.empty() ? 1 : weights_[op]; }

  // It stops once it has reached `goals_left` of the task's goals.
  bool Explore(BitsView state, size_t goals_left) {
    const Relaxation& relaxation = space_->task().relaxation;
    for (int cost = 0; cost <= highest_cost_; ++cost) buckets_[cost].clear();
    highest_cost_ = 0;
    progress_ = fresh_;
    reached_.assign(relaxation.propositions, {kUnreached, -1});
    space_->ForEachTrueLiteral(state, [&](int literal) { Reach(literal, 0, -1); });
    for (const int op : relaxation.unconditional) {
      if (progress_[op].missing > 0) continue;
      for (const int effect : relaxation.effects[op]) Reach(effect, progress_[op].cost, op);
    }
    int64_t work = 10 + (std::ssize(progress_) + std::ssize(reached_)) / 8;
    Progress* const progress = progress_.data();
    for (int cost = 0; cost <= highest_cost_ && goals_left > 0; ++cost) {
      while (!buckets_[cost].empty()) {
        const int proposition = buckets_[cost].back();
        buckets_[cost].pop_back();
        if (reached_[proposition].cost < cost) continue;
        if (is_goal_[proposition] != 0 && --goals_left == 0) break;
        const absl::Span<const int> operators = relaxation.needed_by[proposition];
        work += 1 + std::ssize(operators);
        for (const int op : operators) {
          Progress& so_far = progress[op];
          so_far.cost = std::min(so_far.cost + cost, kMaxCost);
          if (--so_far.missing > 0) continue;
          for (const int effect : relaxation.effects[op]) Reach(effect, so_far.cost, op);
        }
      }
    }
    space_->budget().Spend(work + (weights_.empty() ? 0 : highest_cost_ / 4));
    return goals_left == 0;
  }

  void Reach(int proposition, int cost, int achiever) {
    if (cost >= reached_[proposition].cost) return;
    reached_[proposition] = {cost, achiever};
    if (cost > highest_cost_) {
      highest_cost_ = cost;
      if (cost >= std::ssize(buckets_)) buckets_.resize(cost + 1);
    }
    buckets_[cost].push_back(proposition);
  }

  const StateSpace* space_ = nullptr;
  std::vector<int> weights_;
  std::vector<Progress> fresh_;
  std::vector<Progress> progress_;
  std::vector<Reached> reached_;
  std::vector<uint8_t> is_goal_;
  // By cost.
  std::vector<std::vector<int>> buckets_;
  int highest_cost_ = 0;
  std::vector<int> subgoals_;
  std::vector<RelaxedStep> plan_;
  // A proposition or operator is marked by holding the number of this evaluation.
  int64_t evaluation_ = 0;
  std::vector<int64_t> supported_;
  std::vector<int64_t> counted_;
  std::vector<int64_t> preferred_;
};

}  // namespace diorama::planner
