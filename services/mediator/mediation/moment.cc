#include "services/mediator/mediation/moment.h"

#include <algorithm>

#include "services/mediator/planner/transition.h"

namespace diorama::mediation {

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

}  // namespace diorama::mediation
