#include "services/mediator/planner/lifted/alternatives.h"

#include <algorithm>
#include <utility>

namespace diorama::planner {
namespace {

using Kind = Clause::Kind;

// Past these, a part of the condition is left out, which only adds answers.
constexpr size_t kMaxAlternatives = 32;
// Each variable that is not asked for multiplies the answers.
constexpr size_t kMaxHiddenVariables = 6;

template <typename Item>
void Append(const std::vector<Item>& items, std::vector<Item>& to) {
  to.insert(to.end(), items.begin(), items.end());
}

void Extend(const Query& more, Query& query) {
  Append(more.variables, query.variables);
  Append(more.required, query.required);
  Append(more.excluded, query.excluded);
}

size_t MostVariables(const std::vector<Query>& queries) {
  size_t most = 0;
  for (const Query& query : queries) most = std::max(most, query.variables.size());
  return most;
}

std::vector<Query> Expand(const Model& model, const Clause& clause);

std::vector<Query> ExpandConjunction(const Model& model, const Clause& clause) {
  std::vector<Query> product(1);
  for (const Clause& part : clause.parts) {
    const std::vector<Query> factor = Expand(model, part);
    if (product.size() * factor.size() > kMaxAlternatives ||
        MostVariables(product) + MostVariables(factor) > kMaxHiddenVariables) {
      continue;
    }
    if (factor.size() == 1) {
      for (Query& query : product) Extend(factor[0], query);
      continue;
    }
    std::vector<Query> grown;
    for (const Query& query : product) {
      for (const Query& more : factor) Extend(more, grown.emplace_back(query));
    }
    product = std::move(grown);
  }
  return product;
}

std::vector<Query> ExpandDisjunction(const Model& model, const Clause& clause) {
  std::vector<Query> sum;
  for (const Clause& part : clause.parts) {
    for (Query& query : Expand(model, part)) {
      const bool always = query.required.empty() && query.excluded.empty();
      if (always || sum.size() == kMaxAlternatives) return std::vector<Query>(1);
      sum.push_back(std::move(query));
    }
  }
  return sum;
}

std::vector<Query> Expand(const Model& model, const Clause& clause) {
  if (clause.kind == Kind::kAnd) return ExpandConjunction(model, clause);
  if (clause.kind == Kind::kOr) return ExpandDisjunction(model, clause);
  if (clause.kind == Kind::kExists) {
    std::vector<Query> queries = Expand(model, clause.parts[0]);
    if (MostVariables(queries) + clause.query.variables.size() > kMaxHiddenVariables) {
      return std::vector<Query>(1);
    }
    for (Query& query : queries) Append(clause.query.variables, query.variables);
    return queries;
  }
  Query query;
  if (clause.kind == Kind::kLiteral && !clause.negated) {
    query.required = {clause.atom};
  } else if (clause.kind == Kind::kLiteral && model.IsStatic(clause.atom)) {
    query.excluded = {clause.atom};
  }
  return {query};
}

bool Mentions(const std::vector<Pattern>& atoms, const Variable& variable) {
  return std::ranges::any_of(atoms, [&](const Pattern& atom) {
    return std::ranges::find(atom.terms, ~variable.slot) != atom.terms.end();
  });
}

}  // namespace

std::vector<Query> Alternatives(const Model& model, const Query& base, const Clause& condition) {
  std::vector<Query> queries = Expand(model, condition);
  for (Query& query : queries) {
    std::erase_if(query.variables, [&](const Variable& variable) {
      return !Mentions(query.required, variable) && !Mentions(query.excluded, variable);
    });
    Extend(base, query);
  }
  return queries;
}

}  // namespace diorama::planner
