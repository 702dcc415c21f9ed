#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/types/span.h"
#include "services/mediator/pddl/diagnostics.h"
#include "services/mediator/pddl/syntax.h"
#include "services/mediator/pddl/vocabulary.h"

namespace diorama::pddl {

// Reads the conditions and effects of one action, derivation or problem.
class FormulaReader {
 public:
  // `derived` names the predicates that no effect may change.
  FormulaReader(Vocabulary& vocabulary, Diagnostics& diagnostics,
                const absl::flat_hash_set<std::string>& derived, bool in_domain)
      : vocabulary_(vocabulary),
        diagnostics_(diagnostics),
        derived_(derived),
        in_domain_(in_domain) {}

  // Brings the variables of "?a ?b - type" into scope.
  std::vector<TypedName> Bind(absl::Span<const Expression> items);

  std::string ReadTerm(const Expression& term);
  // An atom that is made true or false.
  Atom ReadBasicAtom(const Expression& call);
  Atom ReadFunctionTerm(const Expression& call);
  double ReadCost(const Expression& number);
  Formula ReadCondition(const Expression& condition);
  // Into the effects and cost of `action`.
  void ReadEffects(const Expression& effect, Action& action);

 private:
  struct Variable {
    std::string written;
    // Differs from `written` where that would hide another variable.
    std::string name;
  };

  Atom ReadAtom(const Expression& call);
  Atom ReadIntention(const Expression& call);
  Formula ReadQuantifier(const Expression& list, Formula::Kind kind);
  bool ExpectQuantifier(const Expression& list);
  void ReadEffect(const Expression& effect, size_t into, Action& action);
  void ReadNestedEffect(const Expression& effect, size_t outer, Action& action);
  void ReadIncrease(const Expression& effect, size_t into, Action& action);
  void RefuseNumeric(const Expression& at);

  Vocabulary& vocabulary_;
  Diagnostics& diagnostics_;
  const absl::flat_hash_set<std::string>& derived_;
  const bool in_domain_;
  std::vector<Variable> scope_;
};

}  // namespace diorama::pddl
