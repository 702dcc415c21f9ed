#include <string>

// The first must come before the second.
// clang-format off
#include <boost/graph/vector_as_graph.hpp>
#include <boost/graph/strong_components.hpp>
// clang-format on

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "services/mediator/pddl/syntax.h"

namespace diorama::pddl {
namespace {

void ForEachAtom(const Formula& formula, bool negated,
                 absl::FunctionRef<void(const Atom&, bool negated)> visit) {
  if (formula.kind == Formula::Kind::kAtom) visit(formula.atom, negated);
  for (size_t i = 0; i < formula.parts.size(); ++i) {
    const bool flips =
        formula.kind == Formula::Kind::kNot || (formula.kind == Formula::Kind::kImply && i == 0);
    ForEachAtom(formula.parts[i], negated != flips, visit);
  }
}

}  // namespace

std::vector<int> StronglyConnectedComponents(const std::vector<std::vector<int>>& edges) {
  std::vector<int> components(edges.size());
  boost::strong_components(edges, components.data(),
                           boost::vertex_index_map(boost::identity_property_map()));
  return components;
}

std::optional<size_t> Stratify(std::vector<Derivation>& derivations) {
  absl::flat_hash_map<std::string, int> numbers;
  for (const Derivation& rule : derivations) {
    numbers.try_emplace(rule.head.name, static_cast<int>(numbers.size()));
  }
  std::vector<std::vector<int>> uses(numbers.size());
  std::vector<std::vector<int>> negates(derivations.size());
  for (size_t i = 0; i < derivations.size(); ++i) {
    ForEachAtom(derivations[i].body, false, [&](const Atom& atom, bool negated) {
      const auto used = numbers.find(atom.predicate);
      if (used == numbers.end()) return;
      uses[numbers.at(derivations[i].head.name)].push_back(used->second);
      if (negated) negates[i].push_back(used->second);
    });
  }
  const std::vector<int> strata = StronglyConnectedComponents(uses);
  for (size_t i = 0; i < derivations.size(); ++i) {
    derivations[i].stratum = strata[numbers.at(derivations[i].head.name)];
    for (const int negated : negates[i]) {
      if (strata[negated] == derivations[i].stratum) return i;
    }
  }
  return std::nullopt;
}

}  // namespace diorama::pddl
