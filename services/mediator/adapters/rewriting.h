// Turns a task into the PDDL that another planner accepts, and its plans back.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "services/mediator/adapters/plain_names.h"
#include "services/mediator/pddl/syntax.h"

namespace diorama::adapters {

struct Rewritten {
  pddl::LiftedTask task;
  FormerNames former_names;
  // Whether a cheapest plan of it is one of the original.
  bool keeps_costs = true;
};

// Everything declared once, with plain names, types in a tree and whole costs. Glaive's axioms
// become actions that must be taken first, and its intentions plain facts.
Rewritten ForCompetitionPlanners(pddl::LiftedTask task);

// INVALID_ARGUMENT if the task has derived predicates, which Glaive lacks.
absl::StatusOr<Rewritten> ForGlaive(pddl::LiftedTask task);

// A plan of `rewritten` as a plan of the original.
std::vector<pddl::Step> Restore(const Rewritten& rewritten, const std::vector<pddl::Step>& plan);

}  // namespace diorama::adapters
