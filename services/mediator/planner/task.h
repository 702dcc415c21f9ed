// A ground task: a state transition system with a start and a goal.
//
// It is plain data. To alter one, copy it, edit the copy and make a new Planner of that. Adding
// facts and actions, tightening conditions, removing effects and changing the goal are all safe.
// Whatever makes a fact true that could not be so before, or changes a static fact, needs a new
// grounding of an edited pddl::LiftedTask.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "services/mediator/pddl/syntax.h"
#include "services/mediator/planner/budget.h"
#include "services/mediator/planner/state.h"

namespace diorama::planner {

// Indices into Task::actions and Task::objects.
using ActionId = int32_t;
using ObjectId = int32_t;

// Holds if all of `positive` are true, all of `negative` are false, and each list in `any_of` has
// a member that holds. So the default always holds, and one with an empty list never does.
struct Condition {
  std::vector<FactId> positive;
  std::vector<FactId> negative;
  std::vector<std::vector<Condition>> any_of;

  bool IsEmpty() const { return positive.empty() && negative.empty() && any_of.empty(); }
};

struct Effect {
  Condition condition;
  std::vector<FactId> adds;
  std::vector<FactId> deletes;
  // Which of its schema's pddl::Action::effects this is an instance of. The condition here may be
  // empty where that one's is not, if static facts make it true.
  int source = 0;
};

struct Action {
  // An index into the domain's actions (or triggers).
  int schema = 0;
  std::vector<ObjectId> arguments;
  Condition precondition;
  std::vector<Effect> effects;
  double cost = 1;
  // Who must have a motive for it, each once.
  std::vector<ObjectId> agents;
};

// A derived fact is true just when the body of one of its axioms holds.
struct Axiom {
  FactId head = 0;
  Condition body;
  int stratum = 0;
};

inline constexpr FactId kAlwaysTrue = -1;

// A fact of `intends`, or of `delegated`.
struct Want {
  pddl::Atom atom;
  // kAlwaysTrue if it is static.
  FactId fact = kAlwaysTrue;
  ObjectId character = 0;
  // To whom the character has left the goal; -1 for an intention.
  ObjectId delegate = -1;
  Condition goal;
  // The goal as it is written. Wants with the same text have the same goal.
  std::string goal_text;

  bool IsHeld(const State& state) const { return fact == kAlwaysTrue || state.Has(fact); }
};

struct Task {
  std::shared_ptr<const pddl::LiftedTask> lifted;
  // The names of pddl::AllObjects, in that order.
  std::vector<std::string> objects;
  // What may become true, of the predicates that some effect or derivation mentions.
  std::vector<pddl::Atom> facts;
  // What is true in every state, of the other predicates. Conditions no longer mention these.
  std::vector<pddl::Atom> static_facts;
  // Every action that may become applicable, whether it helps the goal or not. Ground() orders them
  // by schema, then by arguments.
  std::vector<Action> actions;
  // By rising stratum.
  std::vector<Axiom> axioms;
  std::vector<Action> triggers;
  // Settled: see Settle(). With facts left open, it is that of possibility 0.
  State initial;
  Condition goal;
  // All that anyone may come to intend or delegate; none unless the domain has :intentionality.
  std::vector<Want> wants;
  // The alternatives of each (oneof …), and the initial facts without them, not yet settled.
  std::vector<std::vector<FactId>> open;
  State certain;
};

// The settled initial state of a possibility: see pddl::CountPossibilities().
State InitialState(const Task& task, int possibility);

// Whether its characters act only for their own ends: someone can intend something.
inline bool HasMotives(const Task& task) {
  return std::ranges::any_of(task.wants, [](const Want& want) { return want.delegate < 0; });
}

pddl::Step ToStep(const Task& task, ActionId action);

// All that is true in `state`, static and derived facts included, sorted.
std::vector<pddl::Atom> TrueAtoms(const Task& task, const State& state);

// Instantiates all that is reachable when deletes are ignored, so the task is valid for every state
// that any sequence of actions leads to. Past a limit, it fails as Budget::ToStatus() does, naming
// the action that it was grounding.
absl::StatusOr<Task> Ground(std::shared_ptr<const pddl::LiftedTask> lifted,
                            const Limits& limits = {});

bool Holds(const Condition& condition, const State& state);

inline bool IsApplicable(const Task& task, const State& state, ActionId action) {
  return Holds(task.actions[action].precondition, state);
}

inline bool IsGoal(const Task& task, const State& state) { return Holds(task.goal, state); }

// Is told of an action, and then of each trigger that it sets off, with the states around it. The
// derived facts of `after` are not yet up to date.
using OnChange = std::function<void(const Action&, const State& before, const State& after)>;

// The settled state after `action`, whose precondition is not checked. Effects' conditions are read
// in `state`, and an add beats a delete.
State Apply(const Task& task, const State& state, ActionId action, const OnChange& on_change = {});

// Recomputes the derived facts and fires the triggers. It stops short if `budget` runs out.
void Settle(const Task& task, State& state, Budget& budget, const OnChange& on_change = {});

// Whether each step of `plan` is applicable in turn from `start`, and the goal holds at the end.
bool Achieves(const Task& task, const State& start, const std::vector<ActionId>& plan);

// Offers each of `count` triggers to `fire` in turn, until it says of a whole round that nothing
// changed. Triggers that undo each other are stopped after 100 rounds.
void FireInRounds(size_t count, auto fire) {
  bool changed = count > 0;
  for (int round = 0; changed && round < 100; ++round) {
    changed = false;
    for (size_t trigger = 0; trigger < count; ++trigger) changed |= fire(trigger);
  }
}

struct Verdict {
  bool valid = false;
  // "step 3, (open ann door): (has ann key) does not hold", or what the goal lacks.
  std::string reason;
  double cost = 0;
};

// Checks steps against the PDDL itself, so that it needs no grounding and can quote the condition
// that fails. Fails only past a limit, as Ground() does.
absl::StatusOr<Verdict> Validate(const pddl::LiftedTask& task, const std::vector<pddl::Step>& plan,
                                 const Limits& limits = {});

// Why `step` cannot be taken in `state`: "(not (locked door)) does not hold", or that the action or
// an object is unknown or of the wrong type. Empty if it can be taken.
std::string WhyNot(const Task& task, const State& state, const pddl::Step& step);

// The steps that cannot be taken in `state` only because of conditions on `predicates`, whether
// they were ground or not. The search for them stops after a few milliseconds' work.
std::vector<pddl::Step> StepsBarredOnlyBy(const Task& task, const State& state,
                                          const std::vector<std::string>& predicates);

}  // namespace diorama::planner
