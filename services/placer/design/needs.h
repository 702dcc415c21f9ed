#pragma once

#include <vector>

#include "services/placer/problem/problem.h"

namespace diorama::placer {

// The space that a piece needs beyond its own box, and when it gets its place.
struct Needs {
  // It is laid out with the floor plan: furniture, and the wall things that people use or face.
  bool is_furniture = false;
  Mm y = 0;  // Of its base, if it is on the floor or a wall.

  Mm use = 0;             // Free floor before it, without which it cannot be used.
  Mm comfort = 0;         // What it has there in a room that is not tight.
  Mm comfort_behind = 0;  // To pull a chair out.
  Mm staff = 0;           // The aisle behind it, for whoever works there.
  bool needs_wall_above =
      false;         // Something hangs over it or towers on it: no window may be there.
  int twin = kNone;  // The first piece of its category and size.
  int run = kNone;   // Pieces of one run stand flush with each other.
};

std::vector<Needs> NeedsOf(const Problem& problem);

}  // namespace diorama::placer
