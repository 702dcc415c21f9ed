#pragma once

#include "common/facts/description.h"
#include "common/words.h"

namespace diorama::facts {

// Whether it stands on other things, and never on the floor or fixed to a wall or ceiling.
inline bool IsRaised(const Thing& thing) {
  bool on_things = false;
  for (const Relation& relation : thing.relations) {
    if (relation.label != Label::kOnTop) continue;
    if (HasName(kShellParts, relation.object)) return false;
    on_things = true;
  }
  return on_things;
}

}  // namespace diorama::facts
