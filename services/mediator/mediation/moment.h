#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "services/mediator/mediation/system.h"

namespace diorama::mediation {

enum class Status { kPlaying, kGoalReached, kDeadEnd };

// A way to choose from the open facts, with the state that it would have led to.
struct Possibility {
  int number = 0;
  State state;
};

// All that a session is between two turns. A value: to undo a turn, keep the moment before it.
struct Moment {
  Status status() const;
  State start() const { return planner::InitialState(system->task(), assumed); }

  std::shared_ptr<const System> system;
  // From start() to `state`. It may hold kNoAction.
  std::vector<ActionId> history;
  State state;
  // From `state` to the goal; empty at a dead end.
  Plan plan;
  // The conditional effects that the player has seen work, sorted.
  std::vector<EffectId> seen_effects;
  // What the motives of the plan's steps rest on.
  Hopes hopes;
  // The possibility that the history and the plan are of, and the others that fit all that the
  // player has seen, by rising number.
  int assumed = 0;
  std::vector<Possibility> others;
};

// A step that has happened.
struct Event {
  ActionId action = kNoAction;
  State before;
  State after;
  bool observed = false;
  // Of a command.
  std::vector<planner::Motive> motives;
};

// The state after an entry of a history.
State After(const System& system, const State& state, ActionId entry);

// Whether the player saw `action` lead from one state to the other: it is their own, its actor was
// in sight at either end, or it changed what they see.
bool IsObserved(const System& system, ActionId action, const State& before, const View& view_before,
                const State& after, const View& view_after);

// Takes the applicable `action` in `moment`, and leaves its plan alone. The possibilities in which
// the player would have seen otherwise are ruled out.
Event Perform(Moment& moment, ActionId action);

// How actions bear on a plan (Riedl, Saretto and Young, 2003). A causal link is a condition that a
// step, or the goal, needs and that must hold from when it is made true until then. Links are
// tested by running the plan, which is exact for conditional effects and derived facts too. A
// plan in which a step loses its motive is broken as well.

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

// `action` is applicable now.
Classification Classify(const Moment& now, ActionId action);

// Whether `plan` leads from `state` to the goal, and its steps have the motives that `hopes` show.
bool Works(const System& system, const State& state, const Plan& plan, const Hopes& hopes);

// The plan with a step of a character's brought to the front: the first that depends on no earlier
// step, and breaks no link of one if it is taken now.
std::optional<Plan> WithReadyStepFirst(const Moment& now);

// The plan without the steps that the goal does not need (Nakhost and Müller, 2010).
Plan WithoutNeedlessSteps(const Moment& now);

}  // namespace diorama::mediation
