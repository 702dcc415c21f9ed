#include "services/mediator/planner/task.h"

#include <algorithm>

namespace diorama::planner {

pddl::Step ToStep(const Task& task, ActionId action) {
  const Action& ground = task.actions[action];
  pddl::Step step;
  step.action = ground.schema < 0 ? "action-" + std::to_string(action)
                                  : task.lifted->domain.actions[ground.schema].name;
  for (const ObjectId object : ground.arguments) step.arguments.push_back(task.objects[object]);
  return step;
}

std::string ActionText(const Task& task, ActionId action) {
  return pddl::ToText(ToStep(task, action));
}

std::string FactText(const Task& task, FactId fact) { return pddl::ToText(task.facts[fact]); }

std::optional<ActionId> FindAction(const Task& task, const pddl::Step& step) {
  const pddl::Action* schema = pddl::FindAction(task.lifted->domain, step.action);
  if (schema == nullptr) return std::nullopt;
  const auto index = schema - task.lifted->domain.actions.data();
  std::vector<ObjectId> arguments;
  for (const std::string& name : step.arguments) {
    arguments.push_back(std::ranges::find(task.objects, name) - task.objects.begin());
  }
  const auto found = std::ranges::find_if(task.actions, [&](const Action& action) {
    return action.schema == index && action.arguments == arguments;
  });
  if (found == task.actions.end()) return std::nullopt;
  return found - task.actions.begin();
}

std::optional<FactId> FindFact(const Task& task, const pddl::Atom& atom) {
  const auto found = std::ranges::find(task.facts, atom);
  if (found == task.facts.end()) return std::nullopt;
  return found - task.facts.begin();
}

std::vector<pddl::Atom> TrueAtoms(const Task& task, const State& state) {
  std::vector<pddl::Atom> atoms = task.static_facts;
  for (const FactId fact : state.Facts()) atoms.push_back(task.facts[fact]);
  std::sort(atoms.begin(), atoms.end());
  return atoms;
}

}  // namespace diorama::planner
