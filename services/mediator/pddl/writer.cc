#include "services/mediator/pddl/writer.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

namespace diorama::pddl {
namespace {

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
    const Formula& condition = effect.condition;
    if (!effect.variables.empty() || condition.kind != Formula::Kind::kAnd ||
        !condition.parts.empty()) {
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
  return Section(":action " + action.name, lines);
}

}  // namespace

std::string DomainText(const Domain& domain) {
  std::string text = "(define (domain " + domain.name + ")\n";
  if (!domain.requirements.empty()) {
    text += "  (:requirements " + absl::StrJoin(domain.requirements, " ") + ")\n";
  }
  text += Section(":types", domain.types) + Section(":constants", domain.constants);
  Lines predicates;
  for (const Signature& predicate : domain.predicates) {
    const bool is_intention = predicate.name.find(' ') != std::string::npos;
    if (!is_intention) predicates.push_back(SignatureText(predicate));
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
  for (const Atom& fact : problem.init) init.push_back(ToText(fact));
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
