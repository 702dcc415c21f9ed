#include "services/mediator/mediation/revision.h"

#include <algorithm>

#include "services/mediator/planner/transition.h"

namespace diorama::mediation {

Revision Revise(const Moment& now, ActionId action, int64_t budget, SystemCache& systems) {
  const size_t known = now.seen_effects.size() + now.system->removed_effects().size();
  if (known == now.system->story()->effects.size()) return ReviseEvents(now, action, budget);

  Revision of_events = ReviseEvents(now, action, budget / 2);
  if (of_events.result == Result::kSucceeded) return of_events;
  Revision of_domain = ReviseDomain(now, action, budget - of_events.work, systems);
  of_domain.work += of_events.work;
  if (of_domain.result == Result::kImpossible) of_domain.result = of_events.result;
  return of_domain;
}

bool OffersTheSame(const System& system, const State& a, const State& b) {
  return a == b || std::ranges::all_of(system.cast().player_actions, [&](ActionId action) {
           return planner::IsApplicable(system.task(), a, action) ==
                  planner::IsApplicable(system.task(), b, action);
         });
}

}  // namespace diorama::mediation
