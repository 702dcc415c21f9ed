#include "services/mediator/mediation/revision.h"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "services/mediator/planner/task.h"

namespace diorama::mediation {
namespace {

// What trying a domain counts for, in the planner's units of work, whether it is cached or not.
constexpr int64_t kBytesOfSystemPerWork = 16;
constexpr int64_t kWorkPerEvent = 10;
// No one hopeless domain may take more than this part of the budget.
constexpr int64_t kSearchesInABudget = 2;

// The likeliest first: what the player's action would set off, one by one and then all of it; what
// has gone off unseen; and what might stand in the way of any plan to come.
std::vector<std::vector<EffectId>> Candidates(const Moment& now, ActionId action) {
  const System& system = *now.system;
  std::set<EffectId> listed(now.seen_effects.begin(), now.seen_effects.end());
  listed.insert(system.removed_effects().begin(), system.removed_effects().end());
  std::vector<std::vector<EffectId>> candidates;
  const auto list = [&](EffectId effect) {
    if (listed.insert(effect).second) candidates.push_back({effect});
  };

  for (const auto& [effect, ground] : system.Firing(now.state, action)) list(effect);
  if (candidates.size() > 1) {
    std::vector<EffectId> all;
    for (const std::vector<EffectId>& one : candidates) all.push_back(one.front());
    candidates.push_back(std::move(all));
  }
  State state = now.start();
  for (const ActionId entry : now.history) {
    if (entry == kNoAction) continue;
    for (const auto& [effect, ground] : system.Firing(state, entry)) list(effect);
    state = After(system, state, entry);
  }
  for (EffectId effect = 0; effect < std::ssize(system.story()->effects); ++effect) list(effect);
  return candidates;
}

// The state that the history leads to in `revised`, unless the player would have noticed.
std::optional<State> ReplayUnnoticed(const Moment& now, const System& revised) {
  const System& system = *now.system;
  State was = now.start();
  State is = was;
  for (const ActionId entry : now.history) {
    if (system.cast().IsPlayers(entry) && !OffersTheSame(system, was, is)) return std::nullopt;
    if (entry != kNoAction && !planner::IsApplicable(revised.task(), is, entry)) {
      return std::nullopt;
    }
    was = After(system, was, entry);
    is = After(revised, is, entry);
    if (was != is && !system.sight().Look(was).LooksTheSame(was, is)) return std::nullopt;
  }
  if (!OffersTheSame(system, was, is)) return std::nullopt;
  return is;
}

Revision ReviseDomain(const Moment& now, ActionId action, int64_t budget, SystemCache& systems) {
  Revision revision;
  for (std::vector<EffectId>& effects : Candidates(now, action)) {
    if (revision.work >= budget) return {.result = Result::kOutOfBudget, .work = revision.work};
    revision.work += static_cast<int64_t>(now.system->bytes()) / kBytesOfSystemPerWork +
                     kWorkPerEvent * std::ssize(now.history);
    const std::shared_ptr<const System> revised = systems.Without(*now.system, effects);
    std::optional<State> state = ReplayUnnoticed(now, *revised);
    if (!state) continue;

    const int64_t share = std::min(budget - revision.work, budget / kSearchesInABudget);
    Replan replan = revised->Search(After(*revised, *state, action), std::max<int64_t>(1, share));
    revision.work += replan.work;
    if (replan.result == Result::kOutOfBudget) revision.result = Result::kOutOfBudget;
    if (replan.result != Result::kSucceeded) continue;
    Plan past = now.history;
    std::erase(past, kNoAction);
    past.push_back(action);
    if (revised->FindMotives(now.start(), past, share, revision.work).lack) continue;
    return {.result = Result::kSucceeded,
            .work = revision.work,
            .history = now.history,
            .state = *std::move(state),
            .plan = std::move(replan.plan),
            .hopes = std::move(replan.hopes),
            .removed_effects = std::move(effects)};
  }
  return revision;
}

}  // namespace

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
