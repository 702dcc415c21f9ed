#include "services/mediator/mediation/moment.h"

#include <algorithm>

#include "services/mediator/planner/task.h"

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

Status Moment::status() const {
  if (planner::IsGoal(system->task(), state)) return Status::kGoalReached;
  return plan.empty() ? Status::kDeadEnd : Status::kPlaying;
}

State After(const System& system, const State& state, ActionId entry) {
  return entry == kNoAction ? state : planner::Apply(system.task(), state, entry);
}

bool IsObserved(const System& system, ActionId action, const State& before, const View& view_before,
                const State& after, const View& view_after) {
  if (system.cast().IsPlayers(action)) return true;
  const ObjectId actor = system.cast().actors[action];
  return view_before.Sees(actor) || view_after.Sees(actor) ||
         !view_before.LooksTheSame(before, after);
}

Event Perform(Moment& moment, ActionId action) {
  const System& system = *moment.system;
  Event event{action, moment.state, After(system, moment.state, action)};
  const View before = system.sight().Look(event.before);
  const View after = system.sight().Look(event.after);
  event.observed = IsObserved(system, action, event.before, before, event.after, after);

  const auto visibly_changed = [&](FactId fact) {
    return event.before.Has(fact) != event.after.Has(fact) &&
           (before.Observes(fact) || (event.observed && after.Observes(fact)));
  };
  std::vector<EffectId>& seen = moment.seen_effects;
  for (const auto& [id, effect] : system.Firing(event.before, action)) {
    if (std::ranges::binary_search(seen, id)) continue;
    if (std::ranges::any_of(effect->adds, visibly_changed) ||
        std::ranges::any_of(effect->deletes, visibly_changed)) {
      seen.insert(std::ranges::upper_bound(seen, id), id);
    }
  }
  moment.history.push_back(action);
  moment.state = event.after;
  return event;
}

Classification Classify(const System& system, const State& state, const Plan& plan,
                        ActionId action) {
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
  struct {
    const Task& task;
    bool IsGoal(const State& at) const { return planner::IsGoal(task, at); }
    bool IsApplicable(ActionId step, const State& at) const {
      return planner::IsApplicable(task, at, step);
    }
    bool AdmitsAll(const State&, const Plan&) const { return true; }
    void Take(ActionId step, State& at) const { at = Apply(task, at, step); }
  } space = {system.task()};
  const planner::Limits none;
  planner::Budget budget(none);
  planner::Shorten(space, state, plan, budget, none.work);
  return plan;
}

}  // namespace diorama::mediation
