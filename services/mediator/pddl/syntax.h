// A PDDL domain and problem as plain data. Every name is in lower case, and a variable keeps its
// question mark.
#pragma once

#include <compare>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace diorama::pddl {

inline constexpr char kRootType[] = "object";
// The ways to choose from every (oneof …) of a problem.
inline constexpr int kMaxPossibilities = 1'024;

// "(at ?who hall)". Glaive's "(intends ann (has ann key))" is an atom too: its predicate is the
// pattern "intends % (has % %)", with one % for each argument. So is
// "(delegated ann (has ann key) bob)".
struct Atom {
  std::string predicate;
  std::vector<std::string> arguments;

  friend bool operator==(const Atom&, const Atom&) = default;
  friend auto operator<=>(const Atom&, const Atom&) = default;
};

// "(move ann hall)": one line of a plan. With an expression among its arguments, as in
// "(order ann bob (has ann key))", the action is a pattern like an Atom's: "order % % (has % %)".
struct Step {
  std::string action;
  std::vector<std::string> arguments;

  friend bool operator==(const Step&, const Step&) = default;
};

// A variable that ranges over any of `types`, an object that has all of them, or a type whose
// parents they are. `types` is never empty.
struct TypedName {
  std::string name;
  std::vector<std::string> types;
};

// A condition. The default, an empty conjunction, is true.
struct Formula {
  enum class Kind { kAtom, kEquals, kNot, kAnd, kOr, kImply, kExists, kForall };

  Kind kind = Kind::kAnd;
  // For kAtom, and for kEquals, whose predicate is "=".
  Atom atom;
  // For kExists and kForall.
  std::vector<TypedName> variables;
  // One for kNot and the quantifiers, two for kImply.
  std::vector<Formula> parts;

  bool IsEmpty() const { return kind == Kind::kAnd && parts.empty(); }
};

// "(forall (variables) (when condition (and adds (not deletes))))", to which any nesting flattens.
struct Effect {
  std::vector<TypedName> variables;
  Formula condition;
  std::vector<Atom> adds;
  std::vector<Atom> deletes;
};

struct Action {
  std::string name;
  std::vector<TypedName> parameters;
  Formula precondition;
  std::vector<Effect> effects;
  // The action adds this number, and the values of these functions, to (total-cost).
  double fixed_cost = 0;
  std::vector<Atom> cost_functions;
  // Glaive's :agents and :consent: the characters who must have a motive for it.
  std::vector<std::string> agents;
};

// A predicate or a function.
struct Signature {
  std::string name;
  std::vector<TypedName> parameters;
};

// "(:derived (predicate parameters) body)".
struct Derivation {
  Signature head;
  Formula body;
  // The body negates only derived predicates of lower strata.
  int stratum = 0;
};

// What the facts of one pattern of `intends` or `delegated` ask for. The first parameter is the
// character, and the last of a delegation is the delegate.
struct Aim {
  Signature pattern;
  Formula goal;
};

struct Domain {
  std::string name;
  std::vector<std::string> requirements;
  // Every type but the root, once.
  std::vector<TypedName> types;
  // With the problem's objects that the domain names.
  std::vector<TypedName> constants;
  // Every predicate in use, once, whether it was declared or not.
  std::vector<Signature> predicates;
  std::vector<Signature> functions;
  std::vector<Action> actions;
  std::vector<Derivation> derivations;
  // Glaive's "(:axiom …)": actions that nobody takes. They happen whenever they can, at the start
  // and after each step, until none changes anything.
  std::vector<Action> triggers;
  // One for each pattern in use, if the domain declares :intentionality.
  std::vector<Aim> aims;
};

struct FunctionValue {
  Atom term;
  double value = 0;
};

struct Problem {
  std::string name;
  // Every name in use that is not among the domain's constants, once, declared or not.
  std::vector<TypedName> objects;
  // With the first alternative of each of `open`.
  std::vector<Atom> init;
  // The alternatives of each (oneof …). No fact is in two, or stated besides.
  std::vector<std::vector<Atom>> open;
  std::vector<FunctionValue> values;
  Formula goal;
  // Whether it has "(:metric minimize (total-cost))". Without it, every action costs 1.
  bool minimizes_cost = false;
};

struct LiftedTask {
  Domain domain;
  Problem problem;
};

template <typename Named>
std::vector<std::string> NamesOf(const std::vector<Named>& things) {
  std::vector<std::string> names;
  for (const Named& thing : things) names.push_back(thing.name);
  return names;
}

// The domain's constants, then the problem's objects.
std::vector<TypedName> AllObjects(const LiftedTask& task);

// `types` with all their ancestors, nearest first, ending in the root type.
std::vector<std::string> Lineage(const Domain& domain, const std::vector<std::string>& types);

// Whether the name of a predicate or an action is a pattern.
inline bool IsPattern(const std::string& name) { return name.find(' ') != std::string::npos; }

// A name without the rest of its pattern.
inline std::string HeadOf(const std::string& name) { return name.substr(0, name.find(' ')); }

// The X of the problem's (player X); empty if it has none.
std::string PlayerOf(const Problem& problem);

// A possibility is a way to choose from every (oneof …). They are numbered from 0, with the first
// one's choice varying fastest.
int CountPossibilities(const Problem& problem);
// For each (oneof …), the index of its alternative.
std::vector<int> ChoicesOf(const Problem& problem, int possibility);
// `task` with no (oneof …), and the facts of `possibility` in their place.
LiftedTask Assume(LiftedTask task, int possibility);

// Whether one of its atoms has one of `predicates`.
bool Mentions(const Formula& formula, const std::vector<std::string>& predicates);

// Null if there is none.
const Action* FindAction(const Domain& domain, const std::string& name);

// As PDDL, on one line.
std::string ToText(const Atom& atom);
std::string ToText(const Step& step);
std::string ToText(const Formula& formula);
std::string ToText(const Effect& effect);
std::string ToText(const std::vector<TypedName>& names);

// As files that read back as the same task.
std::string DomainText(const Domain& domain);
std::string ProblemText(const LiftedTask& task);

// For each node, the number of its strongly connected component (Tarjan, 1972). No edge leads to a
// higher number. `edges[node]` lists the nodes that it points to.
std::vector<int> StronglyConnectedComponents(const std::vector<std::vector<int>>& edges);

// Sets each derivation's stratum. Where that is impossible, returns the index of one whose
// predicate depends on its own negation.
std::optional<size_t> Stratify(std::vector<Derivation>& derivations);

}  // namespace diorama::pddl
