#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "services/mediator/planner/motives/links.h"
#include "services/mediator/planner/motives/stage.h"
#include "services/mediator/planner/search/ff_heuristic.h"

namespace diorama::planner {

// How far an intentional path is from its goal: the cheapest way on through the goal graph, with a
// relaxed plan for all else that its steps and the goal need.
class PathHeuristic {
 public:
  void Reset(const Stage& stage, const Links& links, const StateSpace& space);

  // The estimates that follow are for `state`.
  void Explore(BitsView state) { ff_.ExploreAll(state); }

  // For a path toward `want` whose last link is `link`, and which may go on by the literals that
  // `may_use`. kDeadEnd if it cannot get there.
  int Estimate(int want, int link, absl::FunctionRef<bool(int literal)> may_use);

  // Whether the last estimate counted on `op`, which is applicable.
  bool Prefers(int op) const { return ff_.Prefers(op) || op == first_op_; }

 private:
  struct Reached {
    int64_t search = 0;
    int cost = 0;
    // The link before, and the operator between them, or -1 after a delegation.
    int from = -1;
    int op = -1;
  };

  // The last link of the cheapest way on, or -1.
  int FindWay(int want, int link, absl::FunctionRef<bool(int literal)> may_use);
  // Of the preconditions of `op` but `link`; kUnreached if it can never be taken.
  int64_t CostOfTheRest(int op, int link) const;
  // Whether a delegate might make `literal` true.
  bool MayBeDelivered(int literal) const;

  const Stage* stage_ = nullptr;
  const Links* links_ = nullptr;
  const StateSpace* space_ = nullptr;
  FfHeuristic ff_;
  // By literal.
  std::vector<Reached> reached_;
  int64_t search_ = 0;
  // A heap of costs and literals.
  std::vector<std::pair<int, int>> open_;
  std::vector<int> subgoals_;
  std::vector<int> way_;
  int first_op_ = -1;
};

}  // namespace diorama::planner
