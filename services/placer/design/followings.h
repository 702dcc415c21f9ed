#pragma once

#include <vector>

#include "services/placer/design/interior.h"

namespace diorama::placer {

// Which furniture goes with which: a forest in which each piece follows at most one other.
struct Followings {
  std::vector<int> leader;                  // kNone for a root.
  std::vector<std::vector<int>> followers;  // Like ones together, those that must be nearest first.

  // `root` and all that follow it, breadth first.
  std::vector<int> Of(int root) const;
};

Followings FindFollowers(const Problem& problem, const std::vector<Needs>& needs);

// Stands the unplaced followers of `leader`, which is placed, in their slots around it. Those that
// find none which keeps their relations stay unplaced. With `only_asked`, so do the typical ones.
void SeatFollowers(Interior& interior, const Followings& followings, int leader, Ease least,
                   bool only_asked = false);

}  // namespace diorama::placer
