#include "services/mediator/mediation/cast.h"

#include <algorithm>
#include <string_view>

#include "absl/container/flat_hash_set.h"
#include "common/words.h"

namespace diorama::mediation {
namespace {

constexpr std::string_view kFails = "-fails";
constexpr char kCharacter[] = "character";

// By object. A story that calls nothing a character has them guessed at: what is no place or thing,
// and if the player never comes first in an action, has the player's type too.
std::vector<bool> FindCharacters(const planner::Task& task, ObjectId player, const Sight& sight) {
  const std::vector<pddl::TypedName> objects = pddl::AllObjects(*task.lifted);
  absl::flat_hash_set<std::string> stated;
  for (const auto& [predicate, arguments] : task.lifted->problem.init) {
    if ((predicate == kCharacter && arguments.size() == 1) ||
        (predicate == "type" && arguments.size() == 2 && arguments[1] == kCharacter)) {
      stated.insert(arguments[0]);
    }
  }
  std::vector<bool> characters;
  for (const auto& [name, types] : objects) {
    characters.push_back(stated.contains(name) ||
                         HasName(pddl::Lineage(task.lifted->domain, types), kCharacter));
  }
  if (std::ranges::count(characters, true) == 0) {
    const bool comes_first = std::ranges::any_of(task.actions, [&](const planner::Action& action) {
      return !action.arguments.empty() && action.arguments[0] == player;
    });
    for (ObjectId id = 0; id < std::ssize(objects); ++id) {
      characters[id] =
          !sight.IsPlaceOrThing(id) && (comes_first || objects[id].types == objects[player].types);
    }
  }
  characters[player] = true;
  return characters;
}

}  // namespace

bool IsFailure(const pddl::Domain& domain, const std::string& name) {
  return name.ends_with(kFails) &&
         pddl::FindAction(domain, name.substr(0, name.size() - kFails.size())) != nullptr;
}

Cast::Cast(const planner::Task& task, ObjectId player_id, const Sight& sight) : player(player_id) {
  const std::vector<bool> characters = FindCharacters(task, player, sight);
  const bool has_motives = planner::HasMotives(task);
  std::vector<bool> is_failure;
  for (const pddl::Action& schema : task.lifted->domain.actions) {
    is_failure.push_back(IsFailure(task.lifted->domain, schema.name));
  }
  for (ActionId id = 0; id < std::ssize(task.actions); ++id) {
    const planner::Action& action = task.actions[id];
    auto actor = std::ranges::find_if(action.arguments, [&](auto one) { return characters[one]; });
    if (actor == action.arguments.end()) actor = action.arguments.begin();
    actors.push_back(action.arguments.empty() ? kNobody : *actor);
    if (has_motives && !action.agents.empty()) actors.back() = action.agents[0];
    by_text[texts.emplace_back(ToText(planner::ToStep(task, id)))] = id;
    if (is_failure[action.schema]) {
      failures.push_back(id);
    } else {
      (IsPlayers(id) ? player_actions : character_actions).push_back(id);
    }
  }
  std::ranges::sort(player_actions, [&](ActionId a, ActionId b) { return texts[a] < texts[b]; });

  for (const ActionId failure : failures) {
    pddl::Step attempt = planner::ToStep(task, failure);
    attempt.action.resize(attempt.action.size() - kFails.size());
    const auto found = by_text.find(pddl::ToText(attempt));
    if (found != by_text.end() && IsPlayers(failure)) failure_of[found->second] = failure;
  }
}

}  // namespace diorama::mediation
