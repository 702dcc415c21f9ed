// A lifted task with numbers for names, and negation pushed down to the atoms.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "services/mediator/pddl/syntax.h"
#include "services/mediator/planner/budget.h"
#include "services/mediator/planner/lifted/relation.h"

namespace diorama::planner {

// An object, or ~slot for a variable. Each variable of a schema has a slot of its own.
using Term = int;
// The object in each slot.
using Binding = std::vector<int>;

struct Pattern {
  int predicate = 0;
  std::vector<Term> terms;
};

// The objects of one type, or of an "either".
struct Range {
  std::vector<int> objects;
  std::vector<bool> contains;
};

struct Variable {
  int slot = 0;
  const Range* range = nullptr;
  const pddl::TypedName* source = nullptr;
};

// Asks for the values of `variables` under which all of `required` hold, and none of `excluded`.
struct Query {
  std::vector<Variable> variables;
  std::vector<Pattern> required;
  // Static, so that what fails here fails for good.
  std::vector<Pattern> excluded;
};

struct Clause {
  enum class Kind { kLiteral, kAnd, kOr, kExists, kForall };

  Kind kind = Kind::kAnd;
  Pattern atom;
  // Whether it stands for the negation of `source`, and so for a literal, of `atom`.
  bool negated = false;
  // Null for the demand that a cost has a value.
  const pddl::Formula* source = nullptr;
  // A quantifier's variables. Values that it leaves out cannot decide the quantifier.
  Query query;
  std::vector<Clause> parts;
};

struct EffectSchema {
  // The variables, with part of the condition.
  Query query;
  Clause condition;
  std::vector<Pattern> adds;
  std::vector<Pattern> deletes;
};

// An action, a trigger, a derivation (whose one effect adds its head), an aim or the goal.
struct Schema {
  std::string name;
  // In the first slots.
  std::vector<Variable> parameters;
  size_t slots = 0;
  Clause condition;
  std::vector<EffectSchema> effects;
  double fixed_cost = 0;
  std::vector<Pattern> cost_functions;
  int stratum = 0;
  std::vector<Term> agents;
};

// Equality is a static predicate, and so is each function, which holds where it has a value.
struct Predicate {
  std::string name;
  Relation relation;
  bool is_static = true;
  std::vector<double> values;
};

// Points into the task that it was made from. Its relations start as the initial state, with the
// static rows shown and the others hidden.
struct Model {
  std::vector<std::string> objects;
  absl::flat_hash_map<std::string, int> object_numbers;
  std::vector<Predicate> predicates;
  // Without equality and the functions.
  absl::flat_hash_map<std::string, int> predicate_numbers;
  std::vector<std::unique_ptr<Range>> ranges;
  std::vector<Schema> actions;
  std::vector<Schema> triggers;
  // By rising stratum.
  std::vector<Schema> derivations;
  Schema goal;
  // Each has the name of its pattern.
  std::vector<Schema> aims;
  // The alternatives of each (oneof …). All of them are rows of their relations.
  std::vector<std::vector<Pattern>> open;
  bool minimizes_cost = false;

  Relation& RelationOf(const Pattern& pattern) { return predicates[pattern.predicate].relation; }
  bool IsStatic(const Pattern& pattern) const { return predicates[pattern.predicate].is_static; }
};

// Incomplete if `budget` runs out.
Model MakeModel(const pddl::LiftedTask& task, Budget& budget);

inline Tuple Substitute(const Pattern& pattern, const Binding& binding) {
  Tuple tuple;
  for (const Term term : pattern.terms) tuple.push_back(term < 0 ? binding[~term] : term);
  return tuple;
}

pddl::Atom NameAtom(const Model& model, int predicate, absl::Span<const int> objects);

// Of an action whose condition holds.
double CostOf(const Model& model, const Schema& action, const Binding& binding);

}  // namespace diorama::planner
