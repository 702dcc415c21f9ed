#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "common/recent_cache.h"
#include "services/mediator/mediation/cast.h"
#include "services/mediator/mediation/sight.h"
#include "services/mediator/mediation/story.h"
#include "services/mediator/planner/motives/motivated_planner.h"
#include "services/mediator/planner/motives/reasons.h"
#include "services/mediator/planner/planner.h"

namespace diorama::mediation {

using Plan = std::vector<ActionId>;
using Hopes = std::vector<planner::Hope>;

enum class Result { kSucceeded, kImpossible, kOutOfBudget };

struct Replan {
  Result result = Result::kImpossible;
  int64_t work = 0;
  Plan plan;
  // What the motives of its steps rest on.
  Hopes hopes;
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

  // Where characters have motives, each step of the plan is explained.
  Replan Search(const State& state, int64_t budget) const;

  // The first possibility that has a plan, or else 0.
  int first_possibility() const { return grounding_->first_possibility; }
  // The search from its initial state, with the largest budget.
  Replan FirstPlan(int possibility) const;

  // Null unless the characters have motives.
  const planner::MotivatedPlanner* motives() const { return motivated_ ? &*motivated_ : nullptr; }
  const planner::ReasonWriter& reasons() const { return *reasons_; }
  // Whether anyone but the player must have a motive for `entry`, of a history.
  bool NeedsMotive(ActionId entry) const;
  // The motives of `steps`, from `state`, as far as they themselves and `hopes` show any.
  planner::MotiveCheck RecallMotives(const State& state, const Plan& steps,
                                     const Hopes& hopes) const;
  // The same with a search, which adds what it spends to `work`.
  planner::MotiveCheck FindMotives(const State& state, const Plan& steps, int64_t budget,
                                   int64_t& work) const;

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
    int first_possibility = 0;
    Replan first_plan;
    // What a new plan may rest on.
    planner::Motives motives = planner::Motives::kAny;
    Budgets budgets;
  };

  System(std::shared_ptr<const Grounding> grounding, planner::Task task,
         std::vector<EffectId> removed_effects);

  planner::MotivatedResult Find(const State& state, int64_t budget) const;
  // Sets the part of `grounding` that follows from the first plan.
  void PlanFirst(Grounding& grounding) const;

  std::shared_ptr<const Grounding> grounding_;
  planner::Task task_;
  std::vector<EffectId> removed_effects_;
  // Either the first, or the other two.
  std::optional<planner::Planner> planner_;
  std::optional<planner::MotivatedPlanner> motivated_;
  std::optional<planner::ReasonWriter> reasons_;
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
