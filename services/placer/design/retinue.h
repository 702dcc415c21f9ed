#pragma once

#include <vector>

#include "services/placer/design/site.h"

namespace diorama::placer {

// Which furniture goes with which: a forest in which each piece follows at most one other.
struct Retinues {
  std::vector<int> leader;                  // kNone for a root.
  std::vector<std::vector<int>> followers;  // Like ones together, those that must be nearest first.

  // `root` and all that follow it, breadth first.
  std::vector<int> Of(int root) const;
};

Retinues FormRetinues(const Problem& problem, const std::vector<Needs>& needs);

// Stands the unplaced followers of `leader`, which is placed, in their slots around it. Those that
// find none which keeps their relations stay unplaced.
void SeatFollowers(Site& site, const Retinues& retinues, int leader, Ease least);

}  // namespace diorama::placer
