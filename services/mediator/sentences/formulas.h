// Makes PDDL's conditions, leaving out the parts that are plainly true or false.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "services/mediator/pddl/syntax.h"

namespace diorama::sentences {

using pddl::Atom;
using pddl::Formula;
using Names = std::vector<std::string>;

inline Formula Always() { return {}; }
inline Formula Never() { return {.kind = Formula::Kind::kOr}; }
inline bool IsNever(const Formula& formula) {
  return formula.kind == Formula::Kind::kOr && formula.parts.empty();
}
inline bool IsVariable(const std::string& term) { return term.starts_with('?'); }

Formula Fact(std::string predicate, Names arguments = {});
Formula Same(const std::string& one, const std::string& other);
// That `term` is one of `objects`.
Formula Among(const std::string& term, const Names& objects);
Formula Not(Formula formula);
Formula All(std::vector<Formula> parts);
Formula Any(std::vector<Formula> parts);
Formula Exists(const std::string& variable, const std::string& kind, Formula body);
Formula ForAll(const std::string& variable, const std::string& kind, Formula body);

// The parts of a conjunction, or else the formula itself.
std::vector<Formula> Conjuncts(const Formula& formula);

// With each fact and equality replaced by what `change` makes of it.
Formula Rewritten(const Formula& formula, const std::function<Formula(const Atom&)>& change);

Atom Substituted(Atom atom, const std::string& variable, const std::string& term);
Formula Substituted(const Formula& formula, const std::string& variable, const std::string& term);

// Calls `visit` with each fact and equality, and whether it is wanted true.
void ForEachAtom(const Formula& formula, const std::function<void(const Atom&, bool)>& visit,
                 bool positive = true);

}  // namespace diorama::sentences
