#include "services/mediator/mediation/story.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "common/status.h"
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

absl::StatusOr<std::string> FindPlayer(const pddl::LiftedTask& lifted, const std::string& named) {
  if (!named.empty()) {
    const std::string player = absl::AsciiStrToLower(absl::StripAsciiWhitespace(named));
    const std::vector<std::string> objects = NamesOf(pddl::AllObjects(lifted));
    if (HasName(objects, player)) return player;
    return Invalid("the player ", Quoted(named), " is not an object of the story",
                   DidYouMean(Suggest(player, objects)));
  }
  if (std::string player = pddl::PlayerOf(lifted.problem); !player.empty()) return player;
  return Invalid(
      "the story has no player; add (player NAME) to the problem's :init, or name one with "
      "--player (settings.player in the API)");
}

}  // namespace

const char* NameOf(Policy policy) {
  return policy == Policy::kSettle ? "settle" : kPolicyNames[static_cast<size_t>(policy)];
}

absl::StatusOr<std::vector<Policy>> ReadPolicies(const std::vector<std::string>& names) {
  if (names.empty()) return Settings().policies;
  std::vector<Policy> policies;
  for (const std::string& written : names) {
    const std::string name = NormalizeName(written);
    const auto* const found = std::ranges::find(kPolicyNames, name);
    if (found == kPolicyNames.end()) {
      return Invalid("unknown policy ", Quoted(written),
                     SuggestOrList(name, {kPolicyNames.begin(), kPolicyNames.end()}));
    }
    const auto policy = static_cast<Policy>(found - kPolicyNames.begin());
    if (std::ranges::count(policies, policy) > 0) {
      return Invalid("the policy ", Quoted(name), " is named twice; name each once");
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

absl::StatusOr<std::shared_ptr<const Story>> OpenStory(pddl::LiftedTask lifted, Settings settings) {
  static std::atomic<int64_t> serials = 0;
  ASSIGN_OR_RETURN(settings.player, FindPlayer(lifted, settings.player));
  Story story{.serial = ++serials, .settings = std::move(settings)};
  for (int schema = 0; schema < std::ssize(lifted.domain.actions); ++schema) {
    const std::vector<pddl::Effect>& effects = lifted.domain.actions[schema].effects;
    std::vector<EffectId>& ids = story.effect_ids.emplace_back(effects.size(), -1);
    for (int source = 0; source < std::ssize(effects); ++source) {
      if (effects[source].condition.IsEmpty()) continue;
      ids[source] = static_cast<EffectId>(story.effects.size());
      story.effects.push_back({schema, source});
    }
  }
  story.lifted = std::make_shared<const pddl::LiftedTask>(std::move(lifted));
  return std::make_shared<const Story>(std::move(story));
}

std::string EffectText(const Story& story, EffectId effect) {
  const auto [schema, source] = story.effects[effect];
  const pddl::Action& action = story.lifted->domain.actions[schema];
  return absl::StrCat(action.name, ": ", pddl::ToText(action.effects[source]));
}

bool IsDerived(const pddl::Domain& domain, const pddl::Atom& fact) {
  return std::ranges::any_of(domain.derivations,
                             [&](auto& rule) { return rule.head.name == fact.predicate; });
}

absl::Status CheckToggle(const Story& story, const pddl::Atom& fact) {
  const auto refuse = [&](const auto&... why) {
    return Invalid("cannot toggle ", Quoted(pddl::ToText(fact)), ": ", why...);
  };
  const pddl::Domain& domain = story.lifted->domain;
  const auto predicate =
      std::ranges::find(domain.predicates, fact.predicate, &pddl::Signature::name);
  if (predicate == domain.predicates.end()) {
    return refuse("unknown predicate ", Quoted(fact.predicate),
                  DidYouMean(Suggest(fact.predicate, NamesOf(domain.predicates))));
  }
  if (predicate->parameters.size() != fact.arguments.size()) {
    return refuse(fact.predicate, " takes ", predicate->parameters.size(), " argument(s)");
  }
  if (IsDerived(domain, fact))
    return refuse("it is derived; toggle the facts that it follows from");
  const std::vector<std::string> objects = NamesOf(pddl::AllObjects(*story.lifted));
  for (const std::string& argument : fact.arguments) {
    if (HasName(objects, argument)) continue;
    return refuse("unknown object ", Quoted(argument), DidYouMean(Suggest(argument, objects)));
  }
  return absl::OkStatus();
}

}  // namespace diorama::mediation
