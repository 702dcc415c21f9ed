// A task as the searches read it: only what is relevant, in flat arrays, with every condition a
// conjunction. A disjunction becomes a derived variable.
#pragma once

#include <cstdint>
#include <vector>

#include "services/mediator/planner/search/lists.h"
#include "services/mediator/planner/state.h"
#include "services/mediator/planner/task.h"

namespace diorama::planner {

// A literal is twice its variable, plus one if it says that the variable is false.
constexpr int VariableOf(int literal) { return literal >> 1; }
constexpr bool IsNegative(int literal) { return (literal & 1) != 0; }

inline bool IsTrue(int literal, BitsView state) {
  return Test(state, VariableOf(literal)) != IsNegative(literal);
}

inline bool AllTrue(absl::Span<const int> literals, BitsView state) {
  for (const int literal : literals) {
    if (!IsTrue(literal, state)) return false;
  }
  return true;
}

// The rules for the derived variables.
struct Rules {
  std::vector<int> heads;
  Lists bodies;
  // By variable: the derived variables that depend on each other share one.
  std::vector<int> components;
  // A rule waits for the variables that it needs true in its own layer. All else that it reads is
  // settled by then.
  std::vector<int> waits_for;
  Lists waiting_on_variable;
  Lists ready_in_layer;
};

// The task with deletes ignored, as propositions and the relaxed operators that achieve them. The
// first propositions are the literals.
struct Relaxation {
  int propositions = 0;
  Lists preconditions;
  Lists effects;
  // The operator whose work it is, or -1. An operator is paid for by exactly one relaxed operator;
  // its conditional effects follow from that one for free.
  std::vector<int> operators;
  std::vector<uint8_t> pays;
  Lists needed_by;
  Lists achieved_by;
  std::vector<int> unconditional;
  // The variables whose falsity something needs.
  Bits needed_false;
  // An operator that could spoil the goal for good needs a proposition that says that it does not.
  // This relaxed operator, if it is not -1, grants all of those.
  int waiver = -1;
};

struct SearchTask {
  // The facts of the basic variables. Derived variables start at the next whole word.
  std::vector<FactId> facts;
  int basic_words = 0;
  int variables = 0;
  // By fact; -1 for one that cannot matter.
  std::vector<int> variable_of;

  // The actions of the operators. The triggers follow as operators without one.
  std::vector<ActionId> actions;
  // By action: its operator, or -1.
  std::vector<int> operators;
  std::vector<double> costs;
  Lists preconditions;
  // By operator, and one more.
  std::vector<int> first_effect = {0};
  // By effect. Changes are literals.
  Lists conditions;
  Lists changes;
  // Each action's operator is listed under one variable that it needs true, or else last of all.
  Lists candidates;

  std::vector<int> goal;
  // Literals that the relaxation can tell the cost of, besides the goal and the conditions.
  std::vector<int> aims;
  // Actions that have operators though they cannot help toward the goal.
  std::vector<ActionId> idle;
  Rules rules;
  Relaxation relaxation;

  int action_count() const { return static_cast<int>(actions.size()); }
};

SearchTask MakeSearchTask(const Task& task);

// For searches toward `aims` as well as the goal. It keeps every fact, and every action that has an
// effect. The variable of a basic fact is the fact's own number.
SearchTask MakeWholeSearchTask(const Task& task, const std::vector<FactId>& aims);

// Needs all of `task` but its relaxation.
Relaxation Relax(const SearchTask& task);

}  // namespace diorama::planner
