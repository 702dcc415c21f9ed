#include "services/mediator/planner/planner.h"

#include <algorithm>
#include <functional>
#include <optional>

#include "services/mediator/planner/search/searches.h"

namespace diorama::planner {

void Finish(StateSpace& space, const Bits& start, std::vector<int> plan,
            const SearchOptions& options, SearchResult& result) {
  // Shortening a plan may take half the work of finding it, and at least this.
  constexpr int64_t kShorteningWork = 500'000;
  const SearchTask& task = space.task();
  Budget& budget = space.budget();
  const int64_t finding = budget.work();
  Shorten(space, start, plan, budget, std::max(kShorteningWork, finding / 2));
  const bool costs_differ =
      std::ranges::adjacent_find(task.costs, std::not_equal_to()) != task.costs.end();
  if (!options.optimal && options.improving_work > 0 && (costs_differ || space.has_filter())) {
    Improve(space, start, plan, std::max(options.improving_work, finding));
  }
  for (const int op : plan) {
    result.plan.push_back(task.actions[op]);
    result.cost += task.costs[op];
  }
}

Planner::Planner(const Task& task) : task_(std::make_shared<SearchTask>(MakeSearchTask(task))) {}

SearchResult Planner::Search(const State& start, const SearchOptions& options) const {
  // So that a search of a few steps allocates next to nothing.
  thread_local StateSpace space;
  thread_local Bits packed;
  Budget budget(options.limits);
  space.Reset(*task_, options.forbidden, budget);
  space.Pack(start, packed);

  SearchResult result;
  const std::optional<std::vector<int>> plan =
      (options.optimal ? SearchOptimally : SearchGreedily)(space, packed, result.evaluated_states);
  result.outcome = plan ? Outcome::kFound : budget.outcome();
  if (plan) Finish(space, packed, *plan, options, result);
  result.work = budget.work();
  return result;
}

}  // namespace diorama::planner
