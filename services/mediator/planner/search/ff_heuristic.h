#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include "services/mediator/planner/search/state_space.h"

namespace diorama::planner {

inline constexpr int kDeadEnd = -1;

struct RelaxedStep {
  // Of a subgoal that it achieves.
  int cost = 0;
  int op = 0;

  friend auto operator<=>(const RelaxedStep&, const RelaxedStep&) = default;
};

// The length of a plan that ignores deletes (Hoffmann and Nebel, 2001), built from the achievers
// that are cheapest by the additive heuristic (Keyder and Geffner, 2008).
class FfHeuristic {
 public:
  void Reset(const StateSpace& space);

  // kDeadEnd if there is no such plan.
  int Evaluate(BitsView state);

  // Whether the last plan could start with `op`, given that it is applicable.
  bool Prefers(int op) const { return preferred_[op] == evaluation_; }
  // The last plan, in no order.
  const std::vector<RelaxedStep>& plan() const { return plan_; }

 private:
  struct Progress {
    int missing = 0;
    int cost = 0;
  };

  struct Reached {
    int cost = 0;
    int achiever = -1;
  };

  bool Explore(BitsView state);
  void Reach(int proposition, int cost, int achiever);
  int CountPlan();

  const StateSpace* space_ = nullptr;
  std::vector<Progress> fresh_;
  std::vector<Progress> progress_;
  std::vector<Reached> reached_;
  std::vector<uint8_t> is_goal_;
  // By cost.
  std::vector<std::vector<int>> buckets_;
  int highest_cost_ = 0;
  std::vector<int> subgoals_;
  std::vector<RelaxedStep> plan_;
  // A proposition or operator is marked by holding the number of this evaluation.
  int64_t evaluation_ = 0;
  std::vector<int64_t> supported_;
  std::vector<int64_t> counted_;
  std::vector<int64_t> preferred_;
};

}  // namespace diorama::planner
