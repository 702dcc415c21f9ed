#include "services/mediator/mediation/story.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "common/words.h"

namespace diorama::mediation {
namespace {

template <typename Named>
std::vector<std::string> NamesOf(const std::vector<Named>& things) {
  std::vector<std::string> names;
  for (const Named& thing : things) names.push_back(thing.name);
  return names;
}

absl::StatusOr<std::string> FindPlayer(const pddl::LiftedTask& lifted, const std::string& named) {
  if (!named.empty()) {
    const std::string player = absl::AsciiStrToLower(absl::StripAsciiWhitespace(named));
    const std::vector<std::string> objects = NamesOf(pddl::AllObjects(lifted));
    if (HasName(objects, player)) return player;
    return absl::InvalidArgumentError(absl::StrCat("the player ", Quoted(named),
                                                   " is not an object of the story",
                                                   DidYouMean(Suggest(player, objects))));
  }
  for (const pddl::Atom& fact : lifted.problem.init) {
    if (fact.predicate == "player" && fact.arguments.size() == 1) return fact.arguments[0];
  }
  return absl::InvalidArgumentError(
      "the story has no player; add (player NAME) to the problem's :init, or name one with "
      "--player (settings.player in the API)");
}

bool IsConditional(const pddl::Effect& effect) {
  return effect.condition.kind != pddl::Formula::Kind::kAnd || !effect.condition.parts.empty();
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Story>> OpenStory(pddl::LiftedTask lifted, Settings settings) {
  static std::atomic<int64_t> serials = 0;
  ASSIGN_OR_RETURN(settings.player, FindPlayer(lifted, settings.player));
  Story story{.serial = ++serials, .settings = std::move(settings)};
  for (int schema = 0; schema < std::ssize(lifted.domain.actions); ++schema) {
    const std::vector<pddl::Effect>& effects = lifted.domain.actions[schema].effects;
    std::vector<EffectId>& ids = story.effect_ids.emplace_back(effects.size(), -1);
    for (int source = 0; source < std::ssize(effects); ++source) {
      if (!IsConditional(effects[source])) continue;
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

absl::Status CheckToggle(const Story& story, const pddl::Atom& fact) {
  const auto refuse = [&](const auto&... why) {
    return absl::InvalidArgumentError(
        absl::StrCat("cannot toggle ", Quoted(pddl::ToText(fact)), ": ", why...));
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
  for (const pddl::Derivation& derivation : domain.derivations) {
    if (derivation.head.name != fact.predicate) continue;
    return refuse("it is derived; toggle the facts that it follows from");
  }
  const std::vector<std::string> objects = NamesOf(pddl::AllObjects(*story.lifted));
  for (const std::string& argument : fact.arguments) {
    if (HasName(objects, argument)) continue;
    return refuse("unknown object ", Quoted(argument), DidYouMean(Suggest(argument, objects)));
  }
  return absl::OkStatus();
}

}  // namespace diorama::mediation
