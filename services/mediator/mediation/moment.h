#pragma once

#include <memory>
#include <vector>

#include "services/mediator/mediation/system.h"

namespace diorama::mediation {

enum class Status { kPlaying, kGoalReached, kDeadEnd };

// All that a session is between two turns. A value: to undo a turn, keep the moment before it.
struct Moment {
  Status status() const;

  std::shared_ptr<const System> system;
  // From the system's initial state to `state`. It may hold kNoAction.
  std::vector<ActionId> history;
  State state;
  // From `state` to the goal; empty at a dead end.
  Plan plan;
  // The conditional effects that the player has seen work, sorted.
  std::vector<EffectId> seen_effects;
};

// A step that has happened.
struct Event {
  ActionId action = kNoAction;
  State before;
  State after;
  bool observed = false;
};

// The state after an entry of a history.
State After(const System& system, const State& state, ActionId entry);

// Whether the player saw `action` lead from one state to the other: it is their own, its actor was
// in sight at either end, or it changed what they see.
bool IsObserved(const System& system, ActionId action, const State& before, const View& view_before,
                const State& after, const View& view_after);

// Takes the applicable `action` in `moment`, and leaves its plan alone.
Event Perform(Moment& moment, ActionId action);

}  // namespace diorama::mediation
