#include "services/mediator/mediation/causal_links.h"

#include <array>
#include <utility>

#include "services/mediator/planner/transition.h"

namespace diorama::mediation {
namespace {

using planner::Apply;
using planner::IsApplicable;
using planner::Task;

Plan WithoutStep(Plan plan, size_t index) {
  plan.erase(plan.begin() + static_cast<ptrdiff_t>(index));
  return plan;
}

bool CanComeFirst(const Task& task, const State& state, const Plan& plan, size_t index) {
  if (index == 0) return true;
  return IsApplicable(task, state, plan[index]) &&
         planner::Achieves(task, Apply(task, state, plan[index]), WithoutStep(plan, index));
}

// A fact of `condition` whose value in `intended` made it hold, and that `actual` has otherwise.
std::optional<FactId> FindChange(const planner::Condition& condition, const State& intended,
                                 const State& actual) {
  for (const auto* facts : {&condition.positive, &condition.negative}) {
    for (const FactId fact : *facts) {
      if (intended.Has(fact) != actual.Has(fact)) return fact;
    }
  }
  for (const std::vector<planner::Condition>& choices : condition.any_of) {
    for (const planner::Condition& choice : choices) {
      if (!planner::Holds(choice, intended) || planner::Holds(choice, actual)) continue;
      return FindChange(choice, intended, actual);
    }
  }
  return std::nullopt;
}

// Runs `plan` from the state that it was made for and from the one that the player brought about.
std::optional<BrokenLink> FindBrokenLink(const Task& task, State intended, State actual,
                                         const Plan& plan) {
  const auto broken = [&](const planner::Condition& condition, ActionId step) {
    const FactId fact = FindChange(condition, intended, actual).value();
    return BrokenLink{.fact = fact, .value = intended.Has(fact), .step = step};
  };
  for (const ActionId step : plan) {
    if (actual == intended) return std::nullopt;
    if (!IsApplicable(task, actual, step)) return broken(task.actions[step].precondition, step);
    intended = Apply(task, intended, step);
    actual = Apply(task, actual, step);
  }
  if (planner::IsGoal(task, actual)) return std::nullopt;
  return broken(task.goal, kNoAction);
}

}  // namespace

const char* NameOf(Class action_class) {
  constexpr std::array kNames = {"constituent", "consistent", "exceptional"};
  return kNames[static_cast<size_t>(action_class)];
}

Classing Classify(const System& system, const State& state, const Plan& plan, ActionId action) {
  if (plan.empty()) return {};
  const Task& task = system.task();
  for (size_t index = 0; index < plan.size(); ++index) {
    if (plan[index] == action && CanComeFirst(task, state, plan, index)) {
      return {.action_class = Class::kConstituent, .plan = WithoutStep(plan, index)};
    }
  }
  const auto link = FindBrokenLink(task, state, Apply(task, state, action), plan);
  if (link) return {.action_class = Class::kExceptional, .broken_link = link};
  return {.action_class = Class::kConsistent, .plan = plan};
}

std::optional<size_t> FindReadyStep(const System& system, const State& state, const Plan& plan) {
  for (size_t index = 0; index < plan.size(); ++index) {
    if (system.cast().IsPlayers(plan[index])) continue;
    if (CanComeFirst(system.task(), state, plan, index)) return index;
  }
  return std::nullopt;
}

Plan WithoutNeedlessSteps(const System& system, const State& state, Plan plan) {
  const Task& task = system.task();
  State before = state;
  for (size_t index = 0; index < plan.size();) {
    // Leaves out one step, and with it those that then cannot be taken.
    Plan rest;
    State end = before;
    for (size_t later = index + 1; later < plan.size() && !planner::IsGoal(task, end); ++later) {
      if (!IsApplicable(task, end, plan[later])) continue;
      end = Apply(task, end, plan[later]);
      rest.push_back(plan[later]);
    }
    if (planner::IsGoal(task, end)) {
      plan.resize(index);
      plan.insert(plan.end(), rest.begin(), rest.end());
    } else {
      before = Apply(task, before, plan[index++]);
    }
  }
  return plan;
}

}  // namespace diorama::mediation
