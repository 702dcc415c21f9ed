// Plans in which every character acts for their own ends, as definition.h has it:
//
//   const MotivatedPlanner planner(task, player);   // once a story; threads may share it
//   const MotivatedResult result = planner.Search(state, {.limits = {.work = 1'000'000}});
//
// A motive is plain if its path never regains what held before it, and its world has nobody take a
// step that they could gain nothing by. Plans with plain motives are looked for first.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "services/mediator/planner/motives/definition.h"
#include "services/mediator/planner/planner.h"

namespace diorama::planner {

struct Links;
struct Stage;

enum class Motives { kPlain, kAny };

struct MotivatedResult : SearchResult {
  // Of the plan.
  MotiveCheck check;
  // What it took.
  Motives motives = Motives::kPlain;
};

class MotivatedPlanner {
 public:
  // `task` must outlast it. `player` needs no motive, and may be kNoPlayer.
  MotivatedPlanner(const Task& task, ObjectId player);
  ~MotivatedPlanner();

  // As Planner::Search(). With Motives::kPlain, kNoPlan says only that no such plan was found among
  // the steps that bear on the goal.
  MotivatedResult Search(const State& start, const SearchOptions& options = {},
                         Motives motives = Motives::kAny) const;

  // CheckMotives(), with a search for worlds. A lack is a proof if `budget` is not spent.
  MotiveCheck Check(const State& start, const std::vector<ActionId>& plan, Motives motives,
                    const std::vector<ActionId>& forbidden, Budget& budget) const;

  // A quick test, which every step that is explained passes.
  bool MayExplain(const State& state, ActionId action) const;

  // Steps by which `character` could fulfil an intention with nobody's help, if they are soon
  // found.
  std::optional<Hope> Pursue(const State& state, ObjectId character,
                             std::vector<ActionId> forbidden, Budget& budget) const;

 private:
  class Inquiry;

  // Made when it is first needed.
  const Stage& free_stage() const;

  const Task& task_;
  const ObjectId player_;
  const std::unique_ptr<const Links> links_;
  const std::unique_ptr<const Stage> stage_;
  mutable std::once_flag free_stage_made_;
  mutable std::unique_ptr<const Stage> free_stage_;
};

}  // namespace diorama::planner
