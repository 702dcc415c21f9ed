#pragma once

#include <deque>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "services/mediator/planner/budget.h"
#include "services/mediator/planner/lifted/model.h"

namespace diorama::planner {

// Answers queries and evaluates clauses over the shown rows of a model, by indexed joins. It
// remembers a join order for each query by its address, so queries must not move. Once the budget
// is spent, its answers mean nothing.
class Matcher {
 public:
  // Returns false to stop. It may insert rows, but not show or hide any.
  using Visit = absl::FunctionRef<bool()>;

  Matcher(Model& model, Budget& budget) : model_(model), budget_(budget) {}

  // Calls `visit` with each answer in `binding`. False if it was stopped.
  bool ForEach(const Query& query, Binding& binding, Visit visit);
  // The same, for the answers in which the required atom `atom` is the row `row`.
  bool ForEachWith(const Query& query, int atom, int row, Binding& binding, Visit visit);

  bool Holds(const Clause& clause, Binding& binding);
  // False only if static facts rule `clause` out.
  bool MayHold(const Clause& clause, Binding& binding);

 private:
  struct Check {
    const Pattern* atom = nullptr;
    bool wanted = true;
  };

  // Binds variables from the rows that match `atom`, or else one variable from its range.
  struct Level {
    const Pattern* atom = nullptr;
    const Relation::Index* index = nullptr;
    // For each column, the variable that it binds; null where it is compared.
    std::vector<const Variable*> binds;
    // What can be tested once they are bound.
    std::vector<Check> checks;
  };

  // The first level has only checks, or the atom given to ForEachWith().
  using Join = std::vector<Level>;
  class JoinPlanner;

  const Join& JoinFor(const Query& query, int first_atom);
  bool Unify(const Level& level, int row, Binding& binding);
  bool Continue(const Join& join, size_t done, Binding& binding, Visit visit);

  Model& model_;
  Budget& budget_;
  absl::flat_hash_map<std::pair<const Query*, int>, std::unique_ptr<Join>> joins_;
};

// Queries whose answers, taken together, include every value of `base`'s variables under which
// `condition` holds. Each extends `base` by one way of satisfying it.
std::vector<Query> Alternatives(const Model& model, const Query& base, const Clause& condition);

// For each action, then each trigger and derivation, the arguments with which it may apply.
using Instances = std::deque<Relation>;

// Shows in `model` every fact that can become true when deletes are ignored, by evaluating the task
// as a Datalog program (Helmert, 2009). The initial facts keep the first rows.
absl::StatusOr<Instances> Reach(Model& model, Budget& budget);

// The end of a message about a limit that was passed in `schema`.
std::string WhileGrounding(const Schema& schema);

}  // namespace diorama::planner
