// What actions do to states.
#pragma once

#include <vector>

#include "services/mediator/planner/budget.h"
#include "services/mediator/planner/task.h"

namespace diorama::planner {

bool Holds(const Condition& condition, const State& state);

inline bool IsApplicable(const Task& task, const State& state, ActionId action) {
  return Holds(task.actions[action].precondition, state);
}

inline bool IsGoal(const Task& task, const State& state) { return Holds(task.goal, state); }

// In rising order.
std::vector<ActionId> ApplicableActions(const Task& task, const State& state);

// The settled state after `action`, whose precondition is not checked. Effects' conditions are read
// in `state`, and an add beats a delete.
State Apply(const Task& task, const State& state, const Action& action);
inline State Apply(const Task& task, const State& state, ActionId action) {
  return Apply(task, state, task.actions[action]);
}

// Recomputes the derived facts and fires the triggers. Call it after editing a state by hand.
void Settle(const Task& task, State& state);
// The same, but it stops short if `budget` runs out.
void Settle(const Task& task, State& state, Budget& budget);

// Whether each step of `plan` is applicable in turn from `start`, and the goal holds at the end.
bool Achieves(const Task& task, const State& start, const std::vector<ActionId>& plan);

// Triggers that undo each other are stopped after this many rounds.
inline constexpr int kMaxTriggerRounds = 100;

}  // namespace diorama::planner
