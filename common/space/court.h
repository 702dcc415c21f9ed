#pragma once

#include "common/space/geometry.h"

namespace diorama {

// Where a ball game is played on `floor`: the placer keeps it clear, and the renderer draws its
// lines. It leaves room for stands along its sides, and for a bench at each end.
inline Rect CourtOn(const Rect& floor) {
  constexpr Mm kBesideIt = 2300;
  constexpr Mm kAtItsEnds = 700;
  const Mm side = std::min(kBesideIt, std::min(floor.width(), floor.depth()) / 5);
  const Mm end = std::min(kAtItsEnds, side);
  return floor.width() > floor.depth() ? floor.Grown(-end, -side) : floor.Grown(-side, -end);
}

}  // namespace diorama
