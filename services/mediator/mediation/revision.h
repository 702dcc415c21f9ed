// Rewrites what the player cannot know, so that a plan exists after their action (Robertson and
// Young's event revision and domain revision). At every point of the revised history, the player
// would have seen the same facts, the same events and the same choice of actions, and each step
// still has its motives.
#pragma once

#include <cstdint>
#include <vector>

#include "services/mediator/mediation/moment.h"
#include "services/mediator/mediation/system.h"

namespace diorama::mediation {

struct Revision {
  Result result = Result::kImpossible;
  int64_t work = 0;
  // The rest is set if it succeeded. The history, and its state, stop before the player's action,
  // and the plan starts after it.
  std::vector<ActionId> history;
  State state;
  Plan plan;
  Hopes hopes;
  std::vector<ActionId> removed_events;
  std::vector<ActionId> added_events;
  std::vector<EffectId> removed_effects;
};

// Events further back than this many entries of a history are settled.
inline constexpr int kRevisableEvents = 256;

// Takes out and puts in characters' steps that the player could not have observed, as few and as
// recent as will do. `action` is the player's, about to be taken in `now`.
Revision ReviseEvents(const Moment& now, ActionId action, int64_t budget);

// That, or else takes out of the domain conditional effects that the player has never seen work.
// Events come first, since the author's rules matter more than what went on out of sight.
Revision Revise(const Moment& now, ActionId action, int64_t budget, SystemCache& systems);

// Whether the player has the same choice of actions in both states.
bool OffersTheSame(const System& system, const State& a, const State& b);

}  // namespace diorama::mediation
