#include "services/mediator/planner/transition.h"

#include <algorithm>

namespace diorama::planner {
namespace {

State AfterEffects(const State& state, const Action& action) {
  State next = state;
  for (const Effect& effect : action.effects) {
    if (effect.deletes.empty() || !Holds(effect.condition, state)) continue;
    for (const FactId fact : effect.deletes) next.Set(fact, false);
  }
  for (const Effect& effect : action.effects) {
    if (effect.adds.empty() || !Holds(effect.condition, state)) continue;
    for (const FactId fact : effect.adds) next.Set(fact, true);
  }
  return next;
}

void Derive(const std::vector<Axiom>& axioms, State& state, Budget& budget) {
  budget.Spend(std::ssize(axioms));
  for (const Axiom& axiom : axioms) state.Set(axiom.head, false);
  for (size_t begin = 0, end = 0; begin < axioms.size(); begin = end) {
    while (end < axioms.size() && axioms[end].stratum == axioms[begin].stratum) ++end;
    for (bool grew = true; grew && budget.Spend(end - begin);) {
      grew = false;
      for (size_t i = begin; i < end; ++i) {
        if (state.Has(axioms[i].head) || !Holds(axioms[i].body, state)) continue;
        state.Set(axioms[i].head, true);
        grew = true;
      }
    }
  }
}

}  // namespace

bool Holds(const Condition& condition, const State& state) {
  for (const FactId fact : condition.positive) {
    if (!state.Has(fact)) return false;
  }
  for (const FactId fact : condition.negative) {
    if (state.Has(fact)) return false;
  }
  for (const std::vector<Condition>& choices : condition.any_of) {
    if (std::ranges::none_of(choices, [&](const Condition& one) { return Holds(one, state); })) {
      return false;
    }
  }
  return true;
}

std::vector<ActionId> ApplicableActions(const Task& task, const State& state) {
  std::vector<ActionId> applicable;
  for (ActionId action = 0; action < std::ssize(task.actions); ++action) {
    if (IsApplicable(task, state, action)) applicable.push_back(action);
  }
  return applicable;
}

State Apply(const Task& task, const State& state, const Action& action) {
  State next = AfterEffects(state, action);
  Settle(task, next);
  return next;
}

void Settle(const Task& task, State& state) {
  const Limits none;
  Budget budget(none);
  Settle(task, state, budget);
}

void Settle(const Task& task, State& state, Budget& budget) {
  Derive(task.axioms, state, budget);
  bool changed = !task.triggers.empty();
  for (int round = 0; changed && round < kMaxTriggerRounds; ++round) {
    changed = false;
    for (const Action& trigger : task.triggers) {
      if (!Holds(trigger.precondition, state)) continue;
      if (!budget.Spend(10 + std::ssize(state.words()))) return;
      State next = AfterEffects(state, trigger);
      if (next == state) continue;
      state = std::move(next);
      Derive(task.axioms, state, budget);
      changed = true;
    }
  }
}

bool Achieves(const Task& task, const State& start, const std::vector<ActionId>& plan) {
  State state = start;
  for (const ActionId action : plan) {
    if (!IsApplicable(task, state, action)) return false;
    state = Apply(task, state, action);
  }
  return IsGoal(task, state);
}

}  // namespace diorama::planner
