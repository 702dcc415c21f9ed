#include "services/mediator/adapters/task_walk.h"

namespace diorama::adapters {
namespace {

void Walk(std::vector<pddl::Atom>& atoms, const TaskVisitor& visitor) {
  if (!visitor.atom) return;
  for (pddl::Atom& atom : atoms) visitor.atom(atom);
}

void Walk(std::vector<pddl::TypedName>& variables, const TaskVisitor& visitor) {
  if (visitor.variables) visitor.variables(variables);
}

void Walk(pddl::Formula& formula, const TaskVisitor& visitor) {
  for (pddl::Formula& part : formula.parts) Walk(part, visitor);
  Walk(formula.variables, visitor);
  if (visitor.atom && !formula.atom.predicate.empty()) visitor.atom(formula.atom);
  if (visitor.formula) visitor.formula(formula);
}

}  // namespace

void Walk(pddl::LiftedTask& task, const TaskVisitor& visitor) {
  for (auto* actions : {&task.domain.actions, &task.domain.triggers}) {
    for (pddl::Action& action : *actions) {
      Walk(action.parameters, visitor);
      Walk(action.precondition, visitor);
      Walk(action.cost_functions, visitor);
      for (pddl::Effect& effect : action.effects) {
        Walk(effect.variables, visitor);
        Walk(effect.condition, visitor);
        Walk(effect.adds, visitor);
        Walk(effect.deletes, visitor);
      }
    }
  }
  for (pddl::Derivation& rule : task.domain.derivations) {
    Walk(rule.head.parameters, visitor);
    Walk(rule.body, visitor);
  }
  Walk(task.problem.init, visitor);
  Walk(task.problem.goal, visitor);
  if (!visitor.atom) return;
  for (pddl::FunctionValue& value : task.problem.values) visitor.atom(value.term);
}

}  // namespace diorama::adapters
