#pragma once

#include "services/placer/problem/problem.h"

namespace diorama::placer {

// The height of a wall thing's lower edge: its own, or else centred at eye level; lower where the
// ceiling is in the way.
inline Mm HangingHeight(const Piece& piece, Mm ceiling) {
  constexpr Mm kEyeLevel = 1550;
  constexpr Mm kOverSkirting = 150;
  constexpr Mm kUnderCeiling = 50;
  const Mm height = piece.size.height;
  const Mm wanted =
      piece.traits.elevation.value_or(std::max(kEyeLevel - height / 2, kOverSkirting));
  return std::max(std::min(wanted, ceiling - kUnderCeiling - height), 0);
}

}  // namespace diorama::placer
