// What a place's `replaces` lines say. Each is kept in `Place::lacks`, with the things that stand
// in as its `alternatives`.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "common/facts/description.h"
#include "common/words.h"

namespace diorama::facts {

// What may stand in for `thing`, by the nearest line. Null if it is not replaced. Of two lines that
// undo each other, only the nearer counts.
inline const std::vector<std::string>* StandInsFor(const Place& place, const std::string& thing) {
  const auto line = std::ranges::find_if(place.lacks, [&](const Content& lacked) {
    return lacked.thing == thing && !lacked.alternatives.empty();
  });
  if (line == place.lacks.end()) return nullptr;
  const bool undone = std::any_of(place.lacks.begin(), line, [&](const Content& nearer) {
    return HasName(nearer.alternatives, thing) && HasName(line->alternatives, nearer.thing);
  });
  return undone ? nullptr : &line->alternatives;
}

// The things that `thing` stands in for, by any number of steps.
inline std::vector<std::string> RolesOf(const Place& place, const std::string& thing) {
  std::vector<std::string> roles = {thing};
  for (size_t i = 0; i < roles.size(); ++i) {
    for (const Content& lacked : place.lacks) {
      if (HasName(lacked.alternatives, roles[i])) AddName(roles, lacked.thing);
    }
  }
  roles.erase(roles.begin());
  return roles;
}

}  // namespace diorama::facts
