#pragma once

#include <functional>
#include <vector>

#include "services/mediator/pddl/syntax.h"

namespace diorama::adapters {

// What to do to each part of a task. Any may be left unset.
struct TaskVisitor {
  // After its parts.
  std::function<void(pddl::Formula&)> formula;
  // Every fact, equality and function term.
  std::function<void(pddl::Atom&)> atom;
  // Each list of parameters or quantified variables, but those of declarations.
  std::function<void(std::vector<pddl::TypedName>&)> variables;
};

void Walk(pddl::LiftedTask& task, const TaskVisitor& visitor);

}  // namespace diorama::adapters
