#include "services/mediator/sentences/formulas.h"

#include <algorithm>

namespace diorama::sentences {
namespace {

using Kind = Formula::Kind;

Formula Joined(Kind kind, std::vector<Formula> parts) {
  Formula whole{.kind = kind};
  for (Formula& part : parts) {
    if (kind == Kind::kAnd ? IsNever(part) : part.IsEmpty()) return std::move(part);
    if (part.kind == kind) {
      std::ranges::move(part.parts, std::back_inserter(whole.parts));
    } else {
      whole.parts.push_back(std::move(part));
    }
  }
  if (whole.parts.size() == 1) return std::move(whole.parts[0]);
  return whole;
}

Formula Quantified(Kind kind, const std::string& variable, const std::string& type, Formula body) {
  if (kind == Kind::kExists ? IsNever(body) : body.IsEmpty()) return body;
  Formula whole{.kind = kind, .variables = {{variable, {type}}}};
  whole.parts.push_back(std::move(body));
  return whole;
}

}  // namespace

Formula Fact(std::string predicate, Names arguments) {
  if (predicate == "=") return Same(arguments[0], arguments[1]);
  return {.kind = Kind::kAtom, .atom = {std::move(predicate), std::move(arguments)}};
}

Formula Same(const std::string& one, const std::string& other) {
  if (one == other) return Always();
  if (!IsVariable(one) && !IsVariable(other)) return Never();
  return {.kind = Kind::kEquals, .atom = {"=", {one, other}}};
}

Formula Among(const std::string& term, const Names& objects) {
  std::vector<Formula> choices;
  for (const std::string& object : objects) choices.push_back(Same(term, object));
  return Any(std::move(choices));
}

Formula Not(Formula formula) {
  if (formula.IsEmpty()) return Never();
  if (IsNever(formula)) return Always();
  if (formula.kind == Kind::kNot) return std::move(formula.parts[0]);
  Formula whole{.kind = Kind::kNot};
  whole.parts.push_back(std::move(formula));
  return whole;
}

Formula All(std::vector<Formula> parts) { return Joined(Kind::kAnd, std::move(parts)); }
Formula Any(std::vector<Formula> parts) { return Joined(Kind::kOr, std::move(parts)); }

Formula Exists(const std::string& variable, const std::string& kind, Formula body) {
  return Quantified(Kind::kExists, variable, kind, std::move(body));
}

Formula ForAll(const std::string& variable, const std::string& kind, Formula body) {
  return Quantified(Kind::kForall, variable, kind, std::move(body));
}

std::vector<Formula> Conjuncts(const Formula& formula) {
  return formula.kind == Kind::kAnd ? formula.parts : std::vector{formula};
}

Formula Rewritten(const Formula& formula, const std::function<Formula(const Atom&)>& change) {
  if (formula.kind == Kind::kAtom || formula.kind == Kind::kEquals) return change(formula.atom);
  std::vector<Formula> parts;
  parts.reserve(formula.parts.size());
  for (const Formula& part : formula.parts) parts.push_back(Rewritten(part, change));
  if (formula.kind == Kind::kNot) return Not(std::move(parts[0]));
  if (formula.variables.empty()) return Joined(formula.kind, std::move(parts));
  const pddl::TypedName& variable = formula.variables[0];
  return Quantified(formula.kind, variable.name, variable.types[0], std::move(parts[0]));
}

Atom Substituted(Atom atom, const std::string& variable, const std::string& term) {
  std::ranges::replace(atom.arguments, variable, term);
  return atom;
}

Formula Substituted(const Formula& formula, const std::string& variable, const std::string& term) {
  return Rewritten(formula, [&](const Atom& atom) {
    return Fact(atom.predicate, Substituted(atom, variable, term).arguments);
  });
}

void ForEachAtom(const Formula& formula, const std::function<void(const Atom&, bool)>& visit,
                 bool positive) {
  if (formula.kind == Kind::kAtom || formula.kind == Kind::kEquals) visit(formula.atom, positive);
  for (const Formula& part : formula.parts)
    ForEachAtom(part, visit, positive != (formula.kind == Kind::kNot));
}

}  // namespace diorama::sentences
