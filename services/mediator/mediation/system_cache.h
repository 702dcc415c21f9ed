#pragma once

#include <memory>
#include <vector>

#include "services/mediator/mediation/recent_cache.h"
#include "services/mediator/mediation/system.h"

namespace diorama::mediation {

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
