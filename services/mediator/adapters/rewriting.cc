#include "services/mediator/adapters/rewriting.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/words.h"

namespace diorama::adapters {
namespace {

using pddl::Formula;
using pddl::TypedName;
using Kind = Formula::Kind;

// No name that was read holds a parenthesis, so what is added here clashes with none. Names are
// made plain at the end.
constexpr char kAdded = ')';
constexpr char kHasSpareParameter = '(';

std::string Added(const std::string& name) { return name + kAdded; }

Formula Fact(pddl::Atom atom) { return {Kind::kAtom, std::move(atom)}; }
Formula Not(Formula formula) { return {.kind = Kind::kNot, .parts = {std::move(formula)}}; }
Formula Both(Formula a, Formula b) { return {.parts = {std::move(a), std::move(b)}}; }

Formula Exists(const std::vector<TypedName>& variables, Formula body) {
  return {.kind = Kind::kExists, .variables = variables, .parts = {std::move(body)}};
}

// Leaves no "imply", no quantifier without variables, and no "and" or "or" of one part or in
// another.
void Simplify(Formula& formula) {
  if (formula.kind == Kind::kImply) {
    formula.kind = Kind::kOr;
    formula.parts[0] = Not(std::move(formula.parts[0]));
  } else if ((formula.kind == Kind::kExists || formula.kind == Kind::kForall) &&
             formula.variables.empty()) {
    formula.kind = Kind::kAnd;
  }
  if (formula.kind != Kind::kAnd && formula.kind != Kind::kOr) return;
  std::vector<Formula> parts;
  for (Formula& part : formula.parts) {
    if (part.kind != formula.kind) {
      parts.push_back(std::move(part));
    } else {
      for (Formula& inner : part.parts) parts.push_back(std::move(inner));
    }
  }
  formula =
      parts.size() == 1 ? std::move(parts[0]) : Formula{formula.kind, {}, {}, std::move(parts)};
}

bool HasTreeOfTypes(pddl::LiftedTask& task) {
  bool tree = true;
  const auto check = [&](const std::vector<TypedName>& names) {
    for (const TypedName& name : names) tree = tree && name.types.size() == 1;
  };
  check(task.domain.types);
  check(AllObjects(task));
  Walk(task, {.variables = check});
  return tree && std::ranges::none_of(task.domain.types, [&](const TypedName& type) {
           return HasName(Lineage(task.domain, type.types), type.name);
         });
}

// Each type, and each "either", becomes a static predicate.
void TurnTypesIntoFacts(pddl::LiftedTask& task) {
  std::map<std::string, std::vector<std::string>> kinds;
  const auto untype = [&](std::vector<TypedName>& variables) {
    Formula guard;
    for (TypedName& variable : variables) {
      if (!HasName(variable.types, pddl::kRootType)) {
        const std::string predicate = Added("is-" + absl::StrJoin(variable.types, "-or-)"));
        kinds[predicate] = variable.types;
        guard.parts.push_back(Fact({predicate, {variable.name}}));
      }
      variable.types = {pddl::kRootType};
    }
    return guard;
  };
  Walk(task, {.formula = [&](Formula& formula) {
         if (formula.variables.empty()) return;
         const Kind joint = formula.kind == Kind::kExists ? Kind::kAnd : Kind::kImply;
         const Formula guard = untype(formula.variables);
         if (!guard.parts.empty()) formula.parts[0] = {joint, {}, {}, {guard, formula.parts[0]}};
       }});
  for (auto* actions : {&task.domain.actions, &task.domain.triggers}) {
    for (pddl::Action& action : *actions) {
      action.precondition = Both(untype(action.parameters), action.precondition);
      for (pddl::Effect& one : action.effects) {
        one.condition = Both(untype(one.variables), one.condition);
      }
    }
  }
  for (pddl::Derivation& rule : task.domain.derivations) {
    rule.body = Both(untype(rule.head.parameters), rule.body);
  }
  std::map<std::vector<std::string>, std::vector<std::string>> lineages;
  for (auto* objects : {&task.domain.constants, &task.problem.objects}) {
    for (TypedName& object : *objects) {
      std::vector<std::string>& lineage = lineages[object.types];
      if (lineage.empty()) lineage = Lineage(task.domain, object.types);
      for (const auto& [predicate, types] : kinds) {
        if (std::ranges::find_first_of(types, lineage) == types.end()) continue;
        task.problem.init.push_back({predicate, {object.name}});
      }
      object.types = {pddl::kRootType};
    }
  }
  for (const auto& [predicate, types] : kinds) task.domain.predicates.push_back({predicate, {{}}});
  task.domain.types.clear();
}

// Nothing else may happen, and the goal does not count, while a trigger would change something.
void TurnTriggersIntoActions(pddl::LiftedTask& task) {
  Formula settled;
  for (pddl::Action& trigger : task.domain.triggers) {
    Formula changes = {Kind::kOr};
    for (const pddl::Effect& effect : trigger.effects) {
      Formula differs = {Kind::kOr};
      for (const pddl::Atom& atom : effect.adds) differs.parts.push_back(Not(Fact(atom)));
      for (const pddl::Atom& atom : effect.deletes) differs.parts.push_back(Fact(atom));
      changes.parts.push_back(Exists(effect.variables, Both(effect.condition, differs)));
    }
    trigger.name = Added(trigger.name);
    trigger.precondition = Both(trigger.precondition, changes);
    settled.parts.push_back(Not(Exists(trigger.parameters, trigger.precondition)));
  }
  // Derived, so that its variables meet no action's.
  const pddl::Atom is_settled = {Added("settled")};
  int stratum = 0;
  for (const pddl::Derivation& rule : task.domain.derivations) {
    stratum = std::max(stratum, rule.stratum + 1);
  }
  task.domain.predicates.push_back({is_settled.predicate});
  task.domain.derivations.push_back({{is_settled.predicate}, settled, stratum});
  for (pddl::Action& action : task.domain.actions) {
    action.precondition = Both(action.precondition, Fact(is_settled));
  }
  task.problem.goal = Both(task.problem.goal, Fact(is_settled));
  for (pddl::Action& trigger : task.domain.triggers) task.domain.actions.push_back(trigger);
  task.domain.triggers.clear();
}

void DropCosts(pddl::LiftedTask& task) {
  for (pddl::Action& action : task.domain.actions) {
    action.fixed_cost = 0;
    action.cost_functions.clear();
  }
  task.domain.functions.clear();
  task.problem.values.clear();
  task.problem.minimizes_cost = false;
}

// Leaves each action one whole number or one function. False if that changed a cost.
bool MakeCostsPlain(pddl::LiftedTask& task) {
  bool kept = true;
  const auto round_up = [&](double& cost) {
    kept = kept && cost == std::ceil(cost);
    cost = std::ceil(cost);
  };
  for (pddl::FunctionValue& one : task.problem.values) round_up(one.value);
  for (pddl::Action& action : task.domain.actions) {
    round_up(action.fixed_cost);
    if (action.cost_functions.empty()) continue;
    kept = kept && action.cost_functions.size() == 1 && action.fixed_cost == 0;
    action.cost_functions.resize(1);
    action.fixed_cost = 0;
  }
  if (std::ranges::count(task.domain.functions, "total-cost", &pddl::Signature::name) == 0) {
    task.domain.functions.push_back({"total-cost"});
  }
  return kept;
}

Rewritten Finish(pddl::LiftedTask task, bool keep_intentions, bool keeps_costs) {
  Walk(task, {.formula = Simplify});
  FormerNames former_names = MakeNamesPlain(task, keep_intentions);
  // Stories use a predicate with whatever types they like.
  for (auto* signatures : {&task.domain.predicates, &task.domain.functions}) {
    for (pddl::Signature& signature : *signatures) {
      int number = 0;
      for (TypedName& parameter : signature.parameters) {
        parameter = {absl::StrCat("?x", ++number), {pddl::kRootType}};
      }
    }
  }
  return {std::move(task), std::move(former_names), keeps_costs};
}

}  // namespace

Rewritten ForCompetitionPlanners(pddl::LiftedTask task) {
  task.problem.open.clear();
  bool keeps_costs = task.domain.triggers.empty() || task.problem.minimizes_cost;
  if (!task.domain.triggers.empty()) TurnTriggersIntoActions(task);
  if (!HasTreeOfTypes(task)) TurnTypesIntoFacts(task);
  for (pddl::Action& action : task.domain.actions) action.agents.clear();
  task.domain.requirements = {":adl"};
  if (!task.domain.derivations.empty())
    task.domain.requirements.emplace_back(":derived-predicates");
  if (task.problem.minimizes_cost) {
    task.domain.requirements.emplace_back(":action-costs");
    keeps_costs = MakeCostsPlain(task) && keeps_costs;
  } else {
    DropCosts(task);
  }
  return Finish(std::move(task), /*keep_intentions=*/false, keeps_costs);
}

absl::StatusOr<Rewritten> ForGlaive(pddl::LiftedTask task) {
  if (!task.domain.derivations.empty()) {
    return absl::InvalidArgumentError("Glaive has no derived predicates; choose another planner");
  }
  if (!HasTreeOfTypes(task)) TurnTypesIntoFacts(task);
  DropCosts(task);
  // Glaive reads them only in this order.
  task.domain.requirements = {":adl", ":domain-axioms", ":intentionality"};
  if (std::ranges::any_of(task.domain.predicates,
                          [](auto& one) { return one.name.starts_with("delegated "); })) {
    task.domain.requirements.emplace_back(":delegation");
  }
  task.problem.open.clear();
  // It needs a type, and ignores an action with no parameters. Any object will do for one.
  task.domain.types.push_back({Added("spare"), {pddl::kRootType}});
  if (AllObjects(task).empty()) task.domain.constants.push_back({Added("one"), {pddl::kRootType}});
  const std::string anything = AllObjects(task).front().name;
  const pddl::Atom always = {Added("always"), {anything}};
  if (task.domain.constants.empty()) {
    task.domain.constants.push_back(task.problem.objects.front());
    task.problem.objects.erase(task.problem.objects.begin());
  }
  task.domain.predicates.push_back({always.predicate, {{}}});
  task.problem.init.push_back(always);
  Walk(task, {.formula = Simplify});
  for (pddl::Action& action : task.domain.actions) {
    if (action.parameters.empty()) {
      action.parameters = {{Added("?spare"), {pddl::kRootType}}};
      action.precondition =
          Both(action.precondition, Fact({always.predicate, {action.parameters[0].name}}));
      action.name += kHasSpareParameter;
    } else if (action.precondition.IsEmpty()) {
      action.precondition = Fact(always);
    }
  }
  return Finish(std::move(task), /*keep_intentions=*/true, /*keeps_costs=*/false);
}

std::vector<pddl::Step> Restore(const Rewritten& rewritten, const std::vector<pddl::Step>& plan) {
  const auto restore = [&](std::string& name) {
    const auto former = rewritten.former_names.find(name);
    if (former != rewritten.former_names.end()) name = former->second;
  };
  std::vector<pddl::Step> restored;
  for (pddl::Step step : plan) {
    restore(step.action);
    if (step.action.ends_with(kAdded)) continue;
    if (step.action.ends_with(kHasSpareParameter)) {
      step.action.pop_back();
      step.arguments.clear();
    }
    for (std::string& argument : step.arguments) restore(argument);
    restored.push_back(std::move(step));
  }
  return restored;
}

}  // namespace diorama::adapters
