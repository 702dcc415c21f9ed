#include "services/mediator/planner/planner.h"

#include <algorithm>
#include <optional>

#include "services/mediator/planner/search/searches.h"

namespace diorama::planner {

Planner::Planner(const Task& task) : task_(std::make_shared<SearchTask>(MakeSearchTask(task))) {}

SearchResult Planner::Search(const State& start, const SearchOptions& options) const {
  // Shortening a plan may take half the work of finding it, and at least this.
  constexpr int64_t kShorteningWork = 500'000;
  // So that a search of a few steps allocates next to nothing.
  thread_local StateSpace space;
  thread_local Bits packed;
  Budget budget(options.limits);
  space.Reset(*task_, options.forbidden, budget);
  space.Pack(start, packed);

  SearchResult result;
  std::optional<std::vector<int>> plan =
      (options.optimal ? SearchOptimally : SearchGreedily)(space, packed, result.evaluated_states);
  result.outcome = plan ? Outcome::kFound : budget.outcome();
  if (plan) {
    Shorten(space, packed, *plan, budget, std::max(kShorteningWork, budget.work() / 2));
    for (const int op : *plan) {
      result.plan.push_back(task_->actions[op]);
      result.cost += task_->costs[op];
    }
  }
  result.work = budget.work();
  return result;
}

}  // namespace diorama::planner
