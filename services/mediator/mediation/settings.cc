#include "services/mediator/mediation/settings.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "common/words.h"

namespace diorama::mediation {
namespace {

constexpr std::array kPolicyNames = {"accommodate", "revise", "intervene"};

// Together they fit in a frame of 16 ms.
constexpr Budgets kFrameBudgets = {.accommodate = 500'000, .revise = 400'000, .intervene = 100'000};

// A story too large for a frame gets slower turns, rather than a player whose every move fails.
constexpr int64_t kFirstPlansInABudget = 4;

// With no intervention to fall back on, giving up ends the story: a late reply is the lesser harm.
constexpr int64_t kLastResortFactor = 20;

}  // namespace

const char* NameOf(Policy policy) { return kPolicyNames[static_cast<size_t>(policy)]; }

absl::StatusOr<std::vector<Policy>> ReadPolicies(const std::vector<std::string>& names) {
  if (names.empty()) return Settings().policies;
  std::vector<Policy> policies;
  for (const std::string& written : names) {
    const std::string name = NormalizeName(written);
    const auto* const found = std::ranges::find(kPolicyNames, name);
    if (found == kPolicyNames.end()) {
      return absl::InvalidArgumentError(
          absl::StrCat("unknown policy ", Quoted(written),
                       SuggestOrList(name, {kPolicyNames.begin(), kPolicyNames.end()})));
    }
    const auto policy = static_cast<Policy>(found - kPolicyNames.begin());
    if (std::ranges::count(policies, policy) > 0) {
      return absl::InvalidArgumentError(
          absl::StrCat("the policy ", Quoted(name), " is named twice; name each once"));
    }
    policies.push_back(policy);
  }
  return policies;
}

Budgets BudgetsFor(const Settings& settings, int64_t first_plan_work) {
  const bool intervenes = std::ranges::count(settings.policies, Policy::kIntervene) > 0;
  const auto choose = [&](int64_t given, int64_t in_a_frame) {
    if (given > 0) return given;
    const int64_t usual = std::max(in_a_frame, kFirstPlansInABudget * first_plan_work);
    return std::min(kMaxBudget, intervenes ? usual : kLastResortFactor * usual);
  };
  return {.accommodate = choose(settings.budgets.accommodate, kFrameBudgets.accommodate),
          .revise = choose(settings.budgets.revise, kFrameBudgets.revise),
          .intervene = choose(settings.budgets.intervene, kFrameBudgets.intervene)};
}

int64_t DeadEndBudget(const Budgets& budgets) {
  return std::min(budgets.accommodate, kFrameBudgets.accommodate);
}

}  // namespace diorama::mediation
