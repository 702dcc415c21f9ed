#pragma once

#include <cstddef>
#include <memory>
#include <optional>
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

// How actions bear on a plan (Riedl, Saretto and Young, 2003). A causal link is a condition that a
// step, or the goal, needs and that must hold from when it is made true until then. Links are
// tested by running the plan, which is exact for conditional effects and derived facts too.

enum class Class { kConstituent, kConsistent, kExceptional };

// A link that reaches over the present: `step` needs `fact` to have `value`.
struct BrokenLink {
  FactId fact = 0;
  bool value = true;
  // kNoAction for the goal.
  ActionId step = kNoAction;
};

struct Classification {
  Class action_class = Class::kConsistent;
  // Unless it is exceptional, the plan that is left after the action.
  Plan plan;
  std::optional<BrokenLink> broken_link;
};

// `plan` leads from `state` to the goal, or is empty, and `action` is applicable in `state`.
Classification Classify(const System& system, const State& state, const Plan& plan,
                        ActionId action);

// The first step of a character's that depends on no earlier step of the plan, and breaks no link
// of one if it is taken now.
std::optional<size_t> FindReadyStep(const System& system, const State& state, const Plan& plan);

// `plan` without the steps that the goal does not need (Nakhost and Müller, 2010).
Plan WithoutNeedlessSteps(const System& system, const State& state, Plan plan);

}  // namespace diorama::mediation
