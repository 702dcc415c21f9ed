#include "services/mediator/mediation/system_cache.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/status_macros.h"

namespace diorama::mediation {
namespace {

std::string KeyOf(const Story& story, const std::vector<pddl::Atom>& flipped,
                  const std::vector<EffectId>& removed_effects) {
  std::string key = absl::StrCat(story.serial, ":", absl::StrJoin(removed_effects, ","));
  for (const pddl::Atom& fact : flipped) key += pddl::ToText(fact);
  return key;
}

}  // namespace

absl::StatusOr<std::shared_ptr<const System>> SystemCache::Get(
    const std::shared_ptr<const Story>& story, const std::vector<pddl::Atom>& flipped,
    const std::vector<EffectId>& removed_effects) {
  std::string key = KeyOf(*story, flipped, removed_effects);
  if (auto known = systems_.Find(key)) return known;
  if (!removed_effects.empty()) {
    ASSIGN_OR_RETURN(const auto whole, Get(story, flipped, {}));
    return Without(*whole, removed_effects);
  }
  ASSIGN_OR_RETURN(const auto system, System::Ground(story, flipped));
  return systems_.Keep(std::move(key), system, system->bytes());
}

std::shared_ptr<const System> SystemCache::Without(const System& system,
                                                   std::vector<EffectId> effects) {
  effects.insert(effects.end(), system.removed_effects().begin(), system.removed_effects().end());
  std::ranges::sort(effects);
  std::string key = KeyOf(*system.story(), system.flipped(), effects);
  if (auto known = systems_.Find(key)) return known;
  return systems_.Keep(std::move(key), system.Without(std::move(effects)), system.bytes());
}

}  // namespace diorama::mediation
