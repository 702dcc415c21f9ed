// Finds plans for one ground task, from any of its states:
//
//   const Planner planner(task);   // once a story; immutable, so threads may share it
//   const SearchResult result = planner.Search(state, {.limits = {.work = 1'000'000}});
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "services/mediator/planner/budget.h"
#include "services/mediator/planner/task.h"

namespace diorama::planner {

struct SearchOptions {
  // A cheapest plan, rather than one that is soon found.
  bool optimal = false;
  Limits limits;
  // Actions that the plan may not use.
  std::vector<ActionId> forbidden;
  // The least work to spend on looking for a cheaper plan than the first, where actions differ in
  // cost or have motives. A longer search gets as much again as it took.
  int64_t improving_work = 1'000'000;
};

struct SearchResult {
  Outcome outcome = Outcome::kNoPlan;
  std::vector<ActionId> plan;
  double cost = 0;
  // What was spent of Limits::work.
  int64_t work = 0;
  int64_t evaluated_states = 0;
};

struct SearchTask;

// Drops each step of `plan` that it can do without, with the later steps that then no longer apply
// (Nakhost and Müller, 2010). `space` says what steps do to a state. It stops after `work`, or when
// `budget` is spent; `plan` stays valid.
template <typename Space, typename AnyState>
void Shorten(Space& space, AnyState before, std::vector<int>& plan, Budget& budget, int64_t work) {
  const int64_t work_before = budget.work();
  AnyState state;
  std::vector<int> kept;
  for (size_t dropped = 0; dropped < plan.size() && budget.work() - work_before < work;) {
    state = before;
    kept.clear();
    for (size_t step = dropped + 1; step < plan.size() && budget.Spend(1); ++step) {
      if (space.IsGoal(state)) break;
      if (space.IsApplicable(plan[step], state)) space.Take(kept.emplace_back(plan[step]), state);
    }
    if (!budget.ok()) return;
    if (space.IsGoal(state) && space.AdmitsAll(before, kept)) {
      plan.resize(dropped);
      plan.insert(plan.end(), kept.begin(), kept.end());
    } else {
      space.Take(plan[dropped++], before);
    }
  }
}

class Planner {
 public:
  // Takes time in proportion to the size of `task`, and keeps no reference to it.
  explicit Planner(const Task& task);

  // `start` is a settled state. The same arguments give the same result, unless time runs out.
  SearchResult Search(const State& start, const SearchOptions& options = {}) const;

 private:
  std::shared_ptr<const SearchTask> task_;
};

}  // namespace diorama::planner
