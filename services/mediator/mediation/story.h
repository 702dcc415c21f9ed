#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "services/mediator/mediation/settings.h"
#include "services/mediator/pddl/syntax.h"

namespace diorama::mediation {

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

// INVALID_ARGUMENT unless `fact` is over the story's predicates and objects, and is not derived.
absl::Status CheckToggle(const Story& story, const pddl::Atom& fact);

}  // namespace diorama::mediation
