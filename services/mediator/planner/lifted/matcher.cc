#include "services/mediator/planner/lifted/matcher.h"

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

// Orders a query greedily: next comes the atom that is expected to match the fewest rows.
class Matcher::JoinPlanner {
 public:
  JoinPlanner(Model& model, const Query& query) : model_(model) {
    for (const Variable& variable : query.variables) unbound_.push_back(&variable);
    all_ = unbound_;
    for (const Pattern& atom : query.required) pending_.push_back({&atom, true});
    for (const Pattern& atom : query.excluded) pending_.push_back({&atom, false});
  }

  Join Plan(int first_atom) {
    Join join;
    join.push_back(first_atom < 0 ? Level() : Take(first_atom, /*indexed=*/false));
    AddChecks(join.back());
    while (!unbound_.empty()) {
      int best = -1;
      double fewest = 0;
      for (int i = 0; i < std::ssize(pending_); ++i) {
        if (!pending_[i].wanted) continue;
        const double matches = ExpectedMatches(*pending_[i].atom);
        if (best >= 0 && matches >= fewest) continue;
        best = i;
        fewest = matches;
      }
      if (best >= 0) {
        join.push_back(Take(best, /*indexed=*/true));
      } else {
        join.push_back({.binds = {unbound_.front()}});
        unbound_.erase(unbound_.begin());
      }
      AddChecks(join.back());
    }
    return join;
  }

 private:
  static const Variable* Among(const std::vector<const Variable*>& variables, Term term) {
    const auto found = std::ranges::find(variables, ~term, &Variable::slot);
    return found == variables.end() ? nullptr : *found;
  }

  double ExpectedMatches(const Pattern& atom) const {
    double free = 1;
    double fixed = 1;
    for (const Term term : atom.terms) {
      const Variable* variable = Among(all_, term);
      const size_t values = (variable != nullptr) ? variable->range->objects.size() : 10;
      (Among(unbound_, term) != nullptr ? free : fixed) *= std::max<size_t>(values, 1);
    }
    if (!model_.IsStatic(atom)) return fixed > 1 ? free / 2 : free;
    const double rows = model_.RelationOf(atom).size();
    return std::min(free, rows / std::clamp(rows, 1.0, fixed));
  }

  Level Take(int pending, bool indexed) {
    Level level = {.atom = pending_[pending].atom};
    pending_.erase(pending_.begin() + pending);
    std::vector<int> known;
    for (int column = 0; column < std::ssize(level.atom->terms); ++column) {
      if (Among(unbound_, level.atom->terms[column]) == nullptr) known.push_back(column);
    }
    for (const Term term : level.atom->terms) {
      level.binds.push_back(Among(unbound_, term));
      std::erase(unbound_, level.binds.back());
    }
    if (indexed) level.index = &model_.RelationOf(*level.atom).IndexOn(known);
    return level;
  }

  void AddChecks(Level& level) {
    std::erase_if(pending_, [&](const Check& check) {
      const auto is_unbound = [&](Term term) { return Among(unbound_, term) != nullptr; };
      if (std::ranges::any_of(check.atom->terms, is_unbound)) return false;
      level.checks.push_back(check);
      return true;
    });
  }

  Model& model_;
  std::vector<const Variable*> all_;
  std::vector<const Variable*> unbound_;
  std::vector<Check> pending_;
};

const Matcher::Join& Matcher::JoinFor(const Query& query, int first_atom) {
  std::unique_ptr<Join>& join = joins_[{&query, first_atom}];
  if (join == nullptr) {
    join = std::make_unique<Join>(JoinPlanner(model_, query).Plan(first_atom));
    const size_t atoms = query.required.size() + query.excluded.size();
    budget_.Spend(atoms * join->size() * join->size());
    budget_.Allocate(2 * (atoms * sizeof(Check) + join->size() * sizeof(Level)));
  }
  return *join;
}

bool Matcher::Unify(const Level& level, int row, Binding& binding) {
  const absl::Span<const int> values = model_.RelationOf(*level.atom).Row(row);
  for (size_t column = 0; column < values.size(); ++column) {
    const Term term = level.atom->terms[column];
    if (const Variable* variable = level.binds[column]) {
      if (!variable->range->contains[values[column]]) return false;
      binding[~term] = values[column];
    } else if (values[column] != (term < 0 ? binding[~term] : term)) {
      return false;
    }
  }
  return true;
}

bool Matcher::Continue(const Join& join, size_t done, Binding& binding, Visit visit) {
  if (!budget_.Spend(1)) return false;
  for (const Check& check : join[done].checks) {
    budget_.Spend(2);
    const bool holds = model_.RelationOf(*check.atom).Shows(Substitute(*check.atom, binding));
    if (holds != check.wanted) return true;
  }
  if (done + 1 == join.size()) return visit();
  const Level& level = join[done + 1];
  if (level.atom == nullptr) {
    for (const int object : level.binds[0]->range->objects) {
      binding[level.binds[0]->slot] = object;
      if (!Continue(join, done + 1, binding, visit)) return false;
    }
    return true;
  }
  Tuple key;
  for (const int column : level.index->columns) {
    const Term term = level.atom->terms[column];
    key.push_back(term < 0 ? binding[~term] : term);
  }
  const Relation& relation = model_.RelationOf(*level.atom);
  for (int row = Relation::First(*level.index, key); row >= 0; row = level.index->next[row]) {
    budget_.Spend(1);
    if (!relation.IsShown(row) || !Unify(level, row, binding)) continue;
    if (!Continue(join, done + 1, binding, visit)) return false;
  }
  return true;
}

bool Matcher::ForEach(const Query& query, Binding& binding, Visit visit) {
  if (query.variables.empty() && query.required.empty() && query.excluded.empty()) return visit();
  return budget_.ok() && Continue(JoinFor(query, -1), 0, binding, visit);
}

bool Matcher::ForEachWith(const Query& query, int atom, int row, Binding& binding, Visit visit) {
  if (!budget_.Spend(2)) return false;
  const Join& join = JoinFor(query, atom);
  return !Unify(join[0], row, binding) || Continue(join, 0, binding, visit);
}

bool Matcher::Holds(const Clause& clause, Binding& binding) {
  budget_.Spend(2);
  const auto holds = [&](const Clause& part) { return Holds(part, binding); };
  if (clause.kind == Kind::kLiteral) {
    return model_.RelationOf(clause.atom).Shows(Substitute(clause.atom, binding)) != clause.negated;
  }
  if (clause.kind == Kind::kAnd) return std::ranges::all_of(clause.parts, holds);
  if (clause.kind == Kind::kOr) return std::ranges::any_of(clause.parts, holds);
  const bool of_all = clause.kind == Kind::kForall;
  return ForEach(clause.query, binding, [&] { return holds(clause.parts[0]) == of_all; }) == of_all;
}

bool Matcher::MayHold(const Clause& clause, Binding& binding) {
  budget_.Spend(1);
  const auto may_hold = [&](const Clause& part) { return MayHold(part, binding); };
  if (clause.kind == Kind::kLiteral) return !model_.IsStatic(clause.atom) || Holds(clause, binding);
  if (clause.kind == Kind::kAnd) return std::ranges::all_of(clause.parts, may_hold);
  if (clause.kind == Kind::kOr) return std::ranges::any_of(clause.parts, may_hold);
  // A guard that can change may come to be false, and then excuses its values.
  const auto is_static = [&](const Pattern& atom) { return model_.IsStatic(atom); };
  return clause.kind == Kind::kExists || !std::ranges::all_of(clause.query.required, is_static) ||
         ForEach(clause.query, binding, [&] { return may_hold(clause.parts[0]); });
}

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
