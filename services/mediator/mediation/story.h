#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "services/mediator/pddl/syntax.h"

namespace diorama::mediation {

// The author's choices of how a story is mediated.

// kSettle is not for the author to name: it is tried wherever facts are still open.
enum class Policy { kAccommodate, kRevise, kIntervene, kSettle };

const char* NameOf(Policy policy);

// Names in any letter case, each once. None means all three, in the order above.
absl::StatusOr<std::vector<Policy>> ReadPolicies(const std::vector<std::string>& names);

// The most that one search may be given: a few seconds.
inline constexpr int64_t kMaxBudget = 200'000'000;

// What each policy may spend on one turn, in the units of planner::Limits::work.
struct Budgets {
  int64_t accommodate = 0;
  int64_t revise = 0;
  int64_t intervene = 0;
};

// The predicates that say where things are, and so what the player sees.
struct SightWords {
  std::vector<std::string> at = {"at"};
  std::vector<std::string> has = {"has"};
  std::vector<std::string> on = {"on"};
  std::vector<std::string> in = {"in"};
  std::vector<std::string> closed = {"closed", "locked"};
  std::vector<std::string> between = {"between"};
};

struct Settings {
  // Empty for the X of (player X).
  std::string player;
  std::vector<Policy> policies = {Policy::kAccommodate, Policy::kRevise, Policy::kIntervene};
  // 0 for the default.
  Budgets budgets;
  SightWords sight;
};

// The budgets of `settings` with the defaults filled in, for a story whose first plan took
// `first_plan_work`.
Budgets BudgetsFor(const Settings& settings, int64_t first_plan_work);

// What a turn at a dead end spends on looking for a way out.
int64_t DeadEndBudget(const Budgets& budgets);

// An index into Story::effects.
using EffectId = int32_t;

// A domain and a problem with a player. Immutable, and shared by all its sessions.
struct Story {
  // "(when …)" in the action `schema`, where it is the effect numbered `source`.
  struct ConditionalEffect {
    int schema = 0;
    int source = 0;
  };

  // Tells it from every other story in this process.
  int64_t serial = 0;
  std::shared_ptr<const pddl::LiftedTask> lifted;
  // With the player named.
  Settings settings;
  // In the order in which they are written.
  std::vector<ConditionalEffect> effects;
  // By schema and source; -1 for an effect with no condition.
  std::vector<std::vector<EffectId>> effect_ids;
};

// INVALID_ARGUMENT if there is no player, or no such object.
absl::StatusOr<std::shared_ptr<const Story>> OpenStory(pddl::LiftedTask lifted, Settings settings);

// "take: (when (cursed ?thing) (doomed ?taker))".
std::string EffectText(const Story& story, EffectId effect);

bool IsDerived(const pddl::Domain& domain, const pddl::Atom& fact);

// INVALID_ARGUMENT unless `fact` is over the story's predicates and objects, and is not derived.
absl::Status CheckToggle(const Story& story, const pddl::Atom& fact);

}  // namespace diorama::mediation
