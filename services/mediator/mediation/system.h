#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "common/recent_cache.h"
#include "services/mediator/mediation/cast.h"
#include "services/mediator/mediation/sight.h"
#include "services/mediator/mediation/story.h"
#include "services/mediator/planner/planner.h"

namespace diorama::mediation {

using Plan = std::vector<ActionId>;

enum class Result { kSucceeded, kImpossible, kOutOfBudget };

struct Replan {
  Result result = Result::kImpossible;
  int64_t work = 0;
  Plan plan;
};

// A story's state transition system, ground once. Immutable, so threads and sessions share it.
class System {
 public:
  // Starts from the problem's initial state with the facts of `flipped`, which are sorted, made
  // true if they were false and false if they were true. INVALID_ARGUMENT if it is too large.
  static absl::StatusOr<std::shared_ptr<const System>> Ground(std::shared_ptr<const Story> story,
                                                              std::vector<pddl::Atom> flipped);

  // The same system, with the same facts and actions, in which `effects` (sorted) do nothing.
  std::shared_ptr<const System> Without(std::vector<EffectId> effects) const;

  Replan Search(const State& state, int64_t budget) const;

  // The search from the initial state, with the largest budget.
  Replan FirstPlan() const;

  // The player's actions that are applicable in `state`, sorted by text.
  std::vector<ActionId> Choices(const State& state) const;

  // The conditional effects of `action` that take place in `state`, with their ids.
  std::vector<std::pair<EffectId, const planner::Effect*>> Firing(const State& state,
                                                                  ActionId action) const;

  const std::shared_ptr<const Story>& story() const { return grounding_->story; }
  const std::vector<pddl::Atom>& flipped() const { return grounding_->flipped; }
  const Cast& cast() const { return grounding_->cast; }
  const Sight& sight() const { return grounding_->sight; }
  const Budgets& budgets() const { return grounding_->budgets; }
  const std::vector<EffectId>& removed_effects() const { return removed_effects_; }
  const planner::Task& task() const { return task_; }
  // Tells it from every other system in this process.
  int64_t serial() const { return serial_; }
  // An estimate.
  size_t bytes() const { return bytes_; }

 private:
  // What removing effects leaves as it is.
  struct Grounding {
    std::shared_ptr<const Story> story;
    std::vector<pddl::Atom> flipped;
    Cast cast;
    Sight sight;
    Replan first_plan;
    Budgets budgets;
  };

  System(std::shared_ptr<const Grounding> grounding, planner::Task task,
         std::vector<EffectId> removed_effects);

  std::shared_ptr<const Grounding> grounding_;
  planner::Task task_;
  std::vector<EffectId> removed_effects_;
  planner::Planner planner_;
  int64_t serial_;
  size_t bytes_;
};

// Grounds each start of each story once, for all of its sessions and turns. Thread-safe.
class SystemCache {
 public:
  explicit SystemCache(size_t max_bytes) : systems_(max_bytes) {}

  // Both lists are sorted. See System::Ground() and System::Without().
  absl::StatusOr<std::shared_ptr<const System>> Get(const std::shared_ptr<const Story>& story,
                                                    const std::vector<pddl::Atom>& flipped,
                                                    const std::vector<EffectId>& removed_effects);

  // `system` with `effects` removed as well.
  std::shared_ptr<const System> Without(const System& system, std::vector<EffectId> effects);

 private:
  RecentCache<System> systems_;
};

}  // namespace diorama::mediation
