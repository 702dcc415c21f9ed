// Glaive's parameters of the type `expression`, which stand for any fact or its negation, as in an
// order to bring something about.
#pragma once

#include <string>
#include <vector>

#include "services/mediator/pddl/diagnostics.h"
#include "services/mediator/pddl/expression.h"
#include "services/mediator/pddl/syntax.h"

namespace diorama::pddl {

inline constexpr char kExpressionType[] = "expression";
// Of one action or axiom.
inline constexpr size_t kMaxVariants = 2'000;

// An action or axiom with one predicate, or its negation, in the place of each such parameter.
struct Variant {
  Expression schema;
  // What follows the action's name in its steps: " % % (loves % %)". See Step.
  std::string pattern;
};

// A variant for each choice among `predicates`. None if the list after `key` in `schema`, which
// holds its parameters, has no expression.
std::vector<Variant> ListVariants(const Expression& schema, const std::string& key,
                                  const std::vector<Signature>& predicates,
                                  Diagnostics& diagnostics);

}  // namespace diorama::pddl
