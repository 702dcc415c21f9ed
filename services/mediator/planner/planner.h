// Finds plans for one ground task, from any of its states:
//
//   const Planner planner(task);   // once a story; immutable, so threads may share it
//   Scratch scratch;               // one a thread
//   const SearchResult result = planner.Search(state, {.limits = {.work = 1'000'000}}, scratch);
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "services/mediator/planner/limits.h"
#include "services/mediator/planner/task.h"

namespace diorama::planner {

struct SearchOptions {
  // A cheapest plan, rather than the first one found.
  bool optimal = false;
  Limits limits;
  // Actions that the plan may not use.
  std::vector<ActionId> forbidden;
};

enum class Outcome {
  kFound,
  // Proved: no plan exists.
  kNoPlan,
  // Gave up: a plan may exist.
  kOutOfWork,
  kOutOfTime,
  kOutOfMemory,
};

struct SearchResult {
  Outcome outcome = Outcome::kNoPlan;
  std::vector<ActionId> plan;
  double cost = 0;
  // What was spent of Limits::work.
  int64_t work = 0;
  int64_t evaluated_states = 0;

  bool found() const { return outcome == Outcome::kFound; }
  bool gave_up() const { return outcome != Outcome::kFound && outcome != Outcome::kNoPlan; }
};

struct SearchTask;
struct SearchMemory;

// Memory that one search leaves for the next, of any Planner. It never changes a result.
class Scratch {
 public:
  Scratch();
  Scratch(Scratch&&) noexcept;
  Scratch& operator=(Scratch&&) noexcept;
  ~Scratch();

 private:
  friend class Planner;
  std::unique_ptr<SearchMemory> memory_;
};

class Planner {
 public:
  // Takes time in proportion to the size of `task`, and keeps no reference to it.
  explicit Planner(const Task& task);

  // `start` is a settled state. The same arguments give the same result, unless time runs out.
  SearchResult Search(const State& start, const SearchOptions& options, Scratch& scratch) const;
  SearchResult Search(const State& start, const SearchOptions& options = {}) const;

 private:
  std::shared_ptr<const SearchTask> task_;
};

}  // namespace diorama::planner
