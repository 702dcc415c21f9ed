// The causal links that a task may have in any state, and so what each step might be good for: the
// goal graphs of Glaive. Literals are numbered as in search_task.h, with facts for variables.
#pragma once

#include <vector>

#include "services/mediator/planner/motives/definition.h"
#include "services/mediator/planner/search/lists.h"
#include "services/mediator/planner/task.h"

namespace diorama::planner {

// What may lie on an intentional path toward one want.
struct GoalGraph {
  Bits literals;
  Bits steps;
};

// A step here is an action, or after the last of those a trigger.
struct Links {
  explicit Links(const Task& task);

  // Whether a path of `character`'s may pass through `step`.
  bool IsOpenTo(int step, ObjectId character) const;
  // The delegation of `character`'s that `literal` is, or -1.
  int DelegationOf(int literal, ObjectId character) const;
  GoalGraph GraphOf(int want) const;

  int actions = 0;
  // By step. Needs are of basic facts.
  Lists agents;
  Lists needs;
  Lists makes;
  // By literal.
  Lists needed_by;
  Lists made_by;
  Lists delegations_for;

  struct WantLinks {
    FactId fact = kAlwaysTrue;
    ObjectId character = 0;
    ObjectId delegate = -1;
    // The first want that has the same goal.
    int goal = 0;
  };
  std::vector<WantLinks> wants;
  // By want.
  Lists goal_needs;
  Lists with_goal;
  // By character, and by fact (-1 for most).
  Lists intentions_of;
  std::vector<int> want_of;
};

}  // namespace diorama::planner
