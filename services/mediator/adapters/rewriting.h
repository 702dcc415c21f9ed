// Turns a task into the PDDL that another planner accepts, and its plans back.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "services/mediator/pddl/syntax.h"

namespace diorama::adapters {

// What to do to each part of a task.
struct TaskVisitor {
  // After its parts.
  std::function<void(pddl::Formula&)> formula = [](auto&) {};
  // Every fact, equality and function term.
  std::function<void(pddl::Atom&)> atom = [](auto&) {};
  // Each list of parameters or quantified variables, but those of declarations.
  std::function<void(std::vector<pddl::TypedName>&)> variables = [](auto&) {};
};

void Walk(pddl::LiftedTask& task, const TaskVisitor& visitor);

// Each name in the task as it is now, to what it was.
using FormerNames = absl::flat_hash_map<std::string, std::string>;

// Replaces every name that is not a letter followed by letters, digits, "-" and "_", or that is a
// word of PDDL. With `keep_intentions`, only the names within an intention are replaced.
FormerNames MakeNamesPlain(pddl::LiftedTask& task, bool keep_intentions);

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
