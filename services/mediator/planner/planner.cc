#include "services/mediator/planner/planner.h"

#include <algorithm>
#include <optional>

#include "services/mediator/planner/budget.h"
#include "services/mediator/planner/search/greedy_search.h"
#include "services/mediator/planner/search/optimal_search.h"
#include "services/mediator/planner/search/search_task.h"
#include "services/mediator/planner/search/shortening.h"

namespace diorama::planner {

struct SearchMemory {
  StateSpace space;
  GreedySearch greedy;
  Bits start;
};

namespace {

// A scratch that has grown past this is freed, so that one hard search does not hold memory for
// good.
constexpr size_t kMaxKeptBytes = size_t{16} << 20;
// Shortening a plan may take half the work of finding it, and at least this.
constexpr int64_t kShorteningWork = 500'000;

Outcome WhyNoPlan(const Budget& budget) {
  switch (budget.lack()) {
    case Budget::Lack::kWork:
      return Outcome::kOutOfWork;
    case Budget::Lack::kTime:
      return Outcome::kOutOfTime;
    case Budget::Lack::kMemory:
      return Outcome::kOutOfMemory;
    case Budget::Lack::kNone:
      break;
  }
  return Outcome::kNoPlan;
}

}  // namespace

Scratch::Scratch() = default;
Scratch::Scratch(Scratch&&) noexcept = default;
Scratch& Scratch::operator=(Scratch&&) noexcept = default;
Scratch::~Scratch() = default;

Planner::Planner(const Task& task) : task_(std::make_shared<SearchTask>(MakeSearchTask(task))) {}

SearchResult Planner::Search(const State& start, const SearchOptions& options,
                             Scratch& scratch) const {
  if (scratch.memory_ == nullptr) scratch.memory_ = std::make_unique<SearchMemory>();
  SearchMemory& memory = *scratch.memory_;
  Budget budget(options.limits);
  memory.space.Reset(*task_, options.forbidden, budget);
  memory.space.Pack(start, memory.start);

  SearchResult result;
  std::optional<std::vector<int>> plan;
  if (options.optimal) {
    StateStore store;
    plan = SearchOptimally(memory.space, memory.start, store);
    result.evaluated_states = store.size();
  } else {
    plan = memory.greedy.Run(memory.space, memory.start);
    result.evaluated_states = memory.greedy.evaluated_states();
  }
  result.outcome = plan ? Outcome::kFound : WhyNoPlan(budget);
  if (plan) {
    Shorten(memory.space, memory.start, std::max(kShorteningWork, budget.work() / 2), *plan);
    for (const int op : *plan) {
      result.plan.push_back(task_->actions[op]);
      result.cost += task_->costs[op];
    }
  }
  result.work = budget.work();
  if (memory.greedy.Bytes() > kMaxKeptBytes) scratch.memory_.reset();
  return result;
}

SearchResult Planner::Search(const State& start, const SearchOptions& options) const {
  Scratch scratch;
  return Search(start, options, scratch);
}

}  // namespace diorama::planner
