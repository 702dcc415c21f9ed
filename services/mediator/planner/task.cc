#include "services/mediator/planner/task.h"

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

pddl::Step ToStep(const Task& task, ActionId action) {
  const Action& ground = task.actions[action];
  pddl::Step step = {task.lifted->domain.actions[ground.schema].name};
  for (const ObjectId object : ground.arguments) step.arguments.push_back(task.objects[object]);
  return step;
}

std::vector<pddl::Atom> TrueAtoms(const Task& task, const State& state) {
  std::vector<pddl::Atom> atoms = task.static_facts;
  for (const FactId fact : state.Facts()) atoms.push_back(task.facts[fact]);
  std::sort(atoms.begin(), atoms.end());
  return atoms;
}

bool Holds(const Condition& condition, const State& state) {
  const auto is_true = [&](FactId fact) { return state.Has(fact); };
  const auto one_holds = [&](const std::vector<Condition>& choices) {
    return std::ranges::any_of(choices, [&](const Condition& one) { return Holds(one, state); });
  };
  return std::ranges::all_of(condition.positive, is_true) &&
         std::ranges::none_of(condition.negative, is_true) &&
         std::ranges::all_of(condition.any_of, one_holds);
}

State Apply(const Task& task, const State& state, ActionId action, const OnChange& on_change) {
  State next = AfterEffects(state, task.actions[action]);
  if (on_change) on_change(task.actions[action], state, next);
  const Limits none;
  Budget budget(none);
  Settle(task, next, budget, on_change);
  return next;
}

State InitialState(const Task& task, int possibility) {
  if (possibility == 0) return task.initial;
  State state = task.certain;
  const std::vector<int> choices = pddl::ChoicesOf(task.lifted->problem, possibility);
  for (size_t i = 0; i < choices.size(); ++i) state.Set(task.open[i][choices[i]], true);
  const Limits none;
  Budget budget(none);
  Settle(task, state, budget);
  return state;
}

void Settle(const Task& task, State& state, Budget& budget, const OnChange& on_change) {
  Derive(task.axioms, state, budget);
  FireInRounds(task.triggers.size(), [&](size_t number) {
    const Action& trigger = task.triggers[number];
    if (!budget.ok() || !Holds(trigger.precondition, state) ||
        !budget.Spend(10 + std::ssize(state.words())))
      return false;
    State next = AfterEffects(state, trigger);
    if (next == state) return false;
    if (on_change) on_change(trigger, state, next);
    state = std::move(next);
    Derive(task.axioms, state, budget);
    return true;
  });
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
