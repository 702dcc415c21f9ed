#include "services/mediator/pddl/syntax.h"

#include <algorithm>
#include <array>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"

namespace diorama::pddl {
namespace {

std::string Call(const std::string& name, const std::vector<std::string>& arguments) {
  std::string text = "(" + name;
  for (const std::string& argument : arguments) absl::StrAppend(&text, " ", argument);
  return text + ")";
}

using Lines = std::vector<std::string>;

std::string Number(double value) { return absl::StrFormat("%.15g", value); }

// Nothing if there are no `items`.
std::string Section(const std::string& key, const Lines& items) {
  if (items.empty()) return "";
  return absl::StrCat("  (", key, "\n    ", absl::StrJoin(items, "\n    "), ")\n");
}

std::string Section(const std::string& key, const std::vector<TypedName>& names) {
  return names.empty() ? "" : absl::StrCat("  (", key, " ", ToText(names), ")\n");
}

std::string SignatureText(const Signature& signature) {
  return absl::StrCat("(", signature.name, signature.parameters.empty() ? "" : " ",
                      ToText(signature.parameters), ")");
}

std::string EffectText(const Action& action) {
  Lines parts;
  for (const Effect& effect : action.effects) {
    if (!effect.variables.empty() || !effect.condition.IsEmpty()) {
      parts.push_back(ToText(effect));
      continue;
    }
    for (const Atom& atom : effect.deletes) parts.push_back("(not " + ToText(atom) + ")");
    for (const Atom& atom : effect.adds) parts.push_back(ToText(atom));
  }
  const auto increase = [&](const std::string& amount) {
    parts.push_back("(increase (total-cost) " + amount + ")");
  };
  if (action.fixed_cost > 0) increase(Number(action.fixed_cost));
  for (const Atom& term : action.cost_functions) increase(ToText(term));
  return parts.size() == 1 ? parts[0] : "(and " + absl::StrJoin(parts, " ") + ")";
}

std::string ActionText(const Action& action) {
  Lines lines = {":parameters (" + ToText(action.parameters) + ")",
                 ":precondition " + ToText(action.precondition), ":effect " + EffectText(action)};
  if (!action.agents.empty())
    lines.push_back(":agents (" + absl::StrJoin(action.agents, " ") + ")");
  // A pattern is no name that can be read back.
  const std::string name =
      IsPattern(action.name)
          ? absl::StrReplaceAll(action.name, {{" %", ""}, {" (", "_"}, {")", "_"}})
          : action.name;
  return Section(":action " + name, lines);
}

}  // namespace

std::vector<TypedName> AllObjects(const LiftedTask& task) {
  std::vector<TypedName> objects = task.domain.constants;
  objects.insert(objects.end(), task.problem.objects.begin(), task.problem.objects.end());
  return objects;
}

std::vector<std::string> Lineage(const Domain& domain, const std::vector<std::string>& types) {
  absl::flat_hash_map<absl::string_view, const TypedName*> declared;
  for (const TypedName& type : domain.types) declared[type.name] = &type;
  std::vector<std::string> lineage;
  absl::flat_hash_set<absl::string_view> seen = {kRootType};
  const auto add = [&](const std::vector<std::string>& names) {
    for (const std::string& name : names) {
      if (seen.insert(name).second) lineage.push_back(name);
    }
  };
  add(types);
  for (size_t next = 0; next < lineage.size();) {
    const auto type = declared.find(lineage[next++]);
    if (type != declared.end()) add(type->second->types);
  }
  lineage.emplace_back(kRootType);
  return lineage;
}

std::string PlayerOf(const Problem& problem) {
  for (const Atom& fact : problem.init) {
    if (fact.predicate == "player" && fact.arguments.size() == 1) return fact.arguments[0];
  }
  return "";
}

int CountPossibilities(const Problem& problem) {
  int count = 1;
  for (const std::vector<Atom>& alternatives : problem.open) {
    count *= static_cast<int>(alternatives.size());
  }
  return count;
}

std::vector<int> ChoicesOf(const Problem& problem, int possibility) {
  std::vector<int> choices;
  for (const std::vector<Atom>& alternatives : problem.open) {
    choices.push_back(possibility % static_cast<int>(alternatives.size()));
    possibility /= static_cast<int>(alternatives.size());
  }
  return choices;
}

LiftedTask Assume(LiftedTask task, int possibility) {
  Problem& problem = task.problem;
  const std::vector<int> choices = ChoicesOf(problem, possibility);
  for (size_t i = 0; i < choices.size(); ++i) {
    std::ranges::replace(problem.init, problem.open[i][0], problem.open[i][choices[i]]);
  }
  problem.open.clear();
  return task;
}

bool Mentions(const Formula& formula, const std::vector<std::string>& predicates) {
  return std::ranges::count(predicates, formula.atom.predicate) > 0 ||
         std::ranges::any_of(formula.parts, [&](auto& part) { return Mentions(part, predicates); });
}

const Action* FindAction(const Domain& domain, const std::string& name) {
  const auto found = std::ranges::find(domain.actions, name, &Action::name);
  return found == domain.actions.end() ? nullptr : &*found;
}

std::string ToText(const Atom& atom) {
  if (!IsPattern(atom.predicate)) return Call(atom.predicate, atom.arguments);
  std::string text = "(";
  size_t next = 0;
  for (const char letter : atom.predicate) {
    if (letter == '%' && next < atom.arguments.size()) {
      text += atom.arguments[next++];
    } else {
      text += letter;
    }
  }
  return text + ")";
}

std::string ToText(const Step& step) { return ToText(Atom{step.action, step.arguments}); }

std::string ToText(const Formula& formula) {
  // In the order of Formula::Kind.
  constexpr std::array kHeads = {"", "", "not", "and", "or", "imply", "exists", "forall"};
  if (formula.kind <= Formula::Kind::kEquals) return ToText(formula.atom);
  std::vector<std::string> parts;
  if (formula.kind >= Formula::Kind::kExists)
    parts.push_back("(" + ToText(formula.variables) + ")");
  for (const Formula& part : formula.parts) parts.push_back(ToText(part));
  return Call(kHeads[static_cast<size_t>(formula.kind)], parts);
}

std::string ToText(const Effect& effect) {
  std::vector<std::string> changes;
  for (const Atom& atom : effect.deletes) changes.push_back("(not " + ToText(atom) + ")");
  for (const Atom& atom : effect.adds) changes.push_back(ToText(atom));
  std::string text = changes.size() == 1 ? changes[0] : Call("and", changes);
  if (!effect.condition.IsEmpty()) text = Call("when", {ToText(effect.condition), text});
  if (effect.variables.empty()) return text;
  return Call("forall", {"(" + ToText(effect.variables) + ")", text});
}

std::string ToText(const std::vector<TypedName>& names) {
  const bool typed = std::ranges::any_of(names, [](const TypedName& name) {
    return name.types.size() != 1 || name.types[0] != kRootType;
  });
  return absl::StrJoin(names, " ", [typed](std::string* text, const TypedName& name) {
    *text += name.name;
    if (!typed) return;
    *text += " - " + (name.types.size() == 1 ? name.types[0] : Call("either", name.types));
  });
}

std::string DomainText(const Domain& domain) {
  std::string text = "(define (domain " + domain.name + ")\n";
  if (!domain.requirements.empty()) {
    text += "  (:requirements " + absl::StrJoin(domain.requirements, " ") + ")\n";
  }
  text += Section(":types", domain.types) + Section(":constants", domain.constants);
  Lines predicates;
  for (const Signature& predicate : domain.predicates) {
    if (!IsPattern(predicate.name)) predicates.push_back(SignatureText(predicate));
  }
  Lines functions;
  for (const Signature& one : domain.functions)
    functions.push_back(SignatureText(one) + " - number");
  text += Section(":predicates", predicates) + Section(":functions", functions);
  for (const Derivation& rule : domain.derivations) {
    text += Section(":derived " + SignatureText(rule.head), Lines{ToText(rule.body)});
  }
  for (const Action& action : domain.actions) text += ActionText(action);
  for (const Action& trigger : domain.triggers) {
    text += Section(":axiom", Lines{":vars (" + ToText(trigger.parameters) + ")",
                                    ":context " + ToText(trigger.precondition),
                                    ":implies " + EffectText(trigger)});
  }
  return text + ")\n";
}

std::string ProblemText(const LiftedTask& task) {
  const Problem& problem = task.problem;
  Lines init;
  for (const Atom& fact : problem.init) {
    const auto open = std::ranges::find(problem.open, fact, [](auto& all) { return all[0]; });
    if (open == problem.open.end()) {
      init.push_back(ToText(fact));
      continue;
    }
    Lines alternatives;
    for (const Atom& alternative : *open) alternatives.push_back(ToText(alternative));
    init.push_back(Call("oneof", alternatives));
  }
  for (const FunctionValue& one : problem.values) {
    init.push_back("(= " + ToText(one.term) + " " + Number(one.value) + ")");
  }
  return absl::StrCat("(define (problem ", problem.name, ")\n  (:domain ", task.domain.name, ")\n",
                      Section(":objects", problem.objects),
                      init.empty() ? "  (:init)\n" : Section(":init", init), "  (:goal ",
                      ToText(problem.goal), ")\n",
                      problem.minimizes_cost ? "  (:metric minimize (total-cost))\n" : "", ")\n");
}

}  // namespace diorama::pddl
