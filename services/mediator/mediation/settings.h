// The author's choices of how a story is mediated.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace diorama::mediation {

enum class Policy { kAccommodate, kRevise, kIntervene };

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

}  // namespace diorama::mediation
