// A ground task: a state transition system with a start and a goal.
//
// It is plain data. To alter one, copy it, edit the copy and make a new Planner of that. Adding
// facts and actions, tightening conditions, removing effects and changing the goal are all safe.
// Whatever makes a fact true that could not be so before, or changes a static fact, needs a new
// grounding of an edited pddl::LiftedTask.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "services/mediator/pddl/syntax.h"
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
  // An index into the domain's actions (or triggers); -1 for one made by hand.
  int schema = -1;
  std::vector<ObjectId> arguments;
  Condition precondition;
  std::vector<Effect> effects;
  double cost = 1;
};

// A derived fact is true just when the body of one of its axioms holds.
struct Axiom {
  FactId head = 0;
  Condition body;
  int stratum = 0;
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
  // Settled: see Settle().
  State initial;
  Condition goal;
};

pddl::Step ToStep(const Task& task, ActionId action);

// "(move ann hall)".
std::string ActionText(const Task& task, ActionId action);
std::string FactText(const Task& task, FactId fact);

// Empty for a step that can never be taken: WhyNot() says why. Both scan the task.
std::optional<ActionId> FindAction(const Task& task, const pddl::Step& step);
// Empty for a static fact, and for one that can never be true.
std::optional<FactId> FindFact(const Task& task, const pddl::Atom& atom);

// All that is true in `state`, static and derived facts included, sorted.
std::vector<pddl::Atom> TrueAtoms(const Task& task, const State& state);

}  // namespace diorama::planner
