#include "services/mediator/mediation/moment.h"

#include <algorithm>

#include "services/mediator/mediation/possibilities.h"
#include "services/mediator/planner/task.h"

namespace diorama::mediation {
namespace {

using planner::Apply;
using planner::IsApplicable;
using planner::Task;

// The plan with its step `index` at the front, if it works so.
std::optional<Plan> WithFirst(const Moment& now, size_t index) {
  if (index == 0) return now.plan;
  if (!IsApplicable(now.system->task(), now.state, now.plan[index])) return std::nullopt;
  Plan plan = now.plan;
  const auto step = plan.begin() + static_cast<ptrdiff_t>(index);
  std::rotate(plan.begin(), step, step + 1);
  if (!Works(*now.system, now.state, plan, now.hopes)) return std::nullopt;
  return plan;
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

// For a step that has lost its motive between two states. What is gone is likelier to be the cause
// than what is new.
BrokenLink LostMotive(const State& before, const State& after, ActionId step) {
  for (const FactId fact : before.Facts()) {
    if (!after.Has(fact)) return {.fact = fact, .value = true, .step = step};
  }
  const std::vector<FactId> facts = after.Facts();
  return {*std::ranges::find_if(facts, [&](FactId one) { return !before.Has(one); }), false, step};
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
  FollowInEach(system, event, after, moment.others);
  moment.history.push_back(action);
  moment.state = event.after;
  return event;
}

bool Works(const System& system, const State& state, const Plan& plan, const Hopes& hopes) {
  return planner::Achieves(system.task(), state, plan) &&
         !system.RecallMotives(state, plan, hopes).lack;
}

Classification Classify(const Moment& now, ActionId action) {
  const Plan& plan = now.plan;
  if (plan.empty()) return {};
  const Task& task = now.system->task();
  for (size_t index = 0; index < plan.size(); ++index) {
    if (plan[index] != action) continue;
    if (const std::optional<Plan> reordered = WithFirst(now, index)) {
      return {Class::kConstituent, Plan(reordered->begin() + 1, reordered->end())};
    }
  }
  const State after = Apply(task, now.state, action);
  std::optional<BrokenLink> link = FindBrokenLink(task, now.state, after, plan);
  if (!link && after != now.state && !planner::IsGoal(task, after)) {
    if (const auto lack = now.system->RecallMotives(after, plan, now.hopes).lack) {
      link = LostMotive(now.state, after, plan[lack->step]);
    }
  }
  if (link) return {.action_class = Class::kExceptional, .broken_link = link};
  return {.action_class = Class::kConsistent, .plan = plan};
}

std::optional<Plan> WithReadyStepFirst(const Moment& now) {
  for (size_t index = 0; index < now.plan.size(); ++index) {
    if (now.system->cast().IsPlayers(now.plan[index])) continue;
    if (std::optional<Plan> reordered = WithFirst(now, index)) return reordered;
  }
  return std::nullopt;
}

Plan WithoutNeedlessSteps(const Moment& now) {
  struct {
    const Task& task;
    bool IsGoal(const State& at) const { return planner::IsGoal(task, at); }
    bool IsApplicable(ActionId step, const State& at) const {
      return planner::IsApplicable(task, at, step);
    }
    bool AdmitsAll(const State&, const Plan&) const { return true; }
    void Take(ActionId step, State& at) const { at = Apply(task, at, step); }
  } space = {now.system->task()};
  const planner::Limits none;
  planner::Budget budget(none);
  Plan plan = now.plan;
  planner::Shorten(space, now.state, plan, budget, none.work);
  const bool loses_motives =
      plan != now.plan && now.system->RecallMotives(now.state, plan, now.hopes).lack;
  return loses_motives ? now.plan : plan;
}

}  // namespace diorama::mediation
