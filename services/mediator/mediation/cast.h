#pragma once

#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "services/mediator/mediation/sight.h"
#include "services/mediator/planner/task.h"

namespace diorama::mediation {

using planner::ActionId;

// In a history, a turn in which the player waited, or failed with no effect.
inline constexpr ActionId kNoAction = -1;

// Who may do what in a ground task. An action's actor is its first argument that is a character,
// or with none its first. Where characters have motives, it is its first agent, if it has any.
struct Cast {
  Cast(const planner::Task& task, ObjectId player_id, const Sight& sight);

  // Whether an entry of a history is a turn of the player's.
  bool IsPlayers(ActionId action) const { return action == kNoAction || actors[action] == player; }

  ObjectId player = kNobody;
  // By action.
  std::vector<ObjectId> actors;
  std::vector<std::string> texts;
  absl::flat_hash_map<std::string, ActionId> by_text;
  // Every action is in one of these three. The player's are sorted by text.
  std::vector<ActionId> player_actions;
  std::vector<ActionId> character_actions;
  // The "-fails" forms of other actions, which only intervention may use.
  std::vector<ActionId> failures;
  // From an action of the player's to its "-fails" form, if it has one.
  absl::flat_hash_map<ActionId, ActionId> failure_of;
};

// Whether `name` is that of another action of the domain with "-fails" added.
bool IsFailure(const pddl::Domain& domain, const std::string& name);

}  // namespace diorama::mediation
