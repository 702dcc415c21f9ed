#pragma once

#include <optional>

#include "services/placer/problem/problem.h"

namespace diorama::placer {

// All that ties a piece to one other, seen from the piece.
struct Bond {
  bool next_to = false;
  bool in_front = false;
  bool behind = false;
  bool faces = false;
  bool nearby = false;   // No closer than `near` asks.
  bool abreast = false;  // Left of it, right of it, or in a row with it.
  bool asked = false;
  // The sides of the other where it may be, a bit for each turn from the front. 0 for any.
  unsigned sides = 0;
  std::optional<Mm> gap;

  bool IsInLine() const { return in_front || behind; }
  bool IsNear() const { return next_to || nearby || abreast || IsInLine(); }
  bool IsSeat() const { return faces && (next_to || IsInLine()); }
  bool Allows(int side) const { return sides == 0 || ((sides >> side) & 1U) != 0; }

  friend bool operator==(const Bond&, const Bond&) = default;
};

inline constexpr unsigned kFrontAndBack = 0b0101;
inline constexpr unsigned kRight = 0b0010;
inline constexpr unsigned kLeft = 0b1000;

// Adds what one of the labels of descriptions says.
inline void AddDescribed(Label label, bool from_piece, const Size& other, Bond& bond) {
  const auto keep_to = [&](unsigned sides) {
    bond.sides = (bond.sides & sides) != 0 ? bond.sides & sides : sides;
  };
  if (label == Label::kLeftOf || label == Label::kRightOf) {
    bond.abreast = true;
    keep_to((label == Label::kLeftOf) == from_piece ? kLeft : kRight);
  } else if (label == Label::kInRowWith) {
    bond.abreast = true;
    keep_to(kLeft | kRight);
  } else if (label == Label::kAtLongSide || label == Label::kAtShortSide) {
    bond.next_to = true;
    const bool is_wide = other.width >= other.depth;
    if (from_piece)
      keep_to(is_wide == (label == Label::kAtLongSide) ? kFrontAndBack : kLeft | kRight);
  } else if (label == Label::kAround) {
    bond.next_to = true;
    bond.faces |= from_piece;
  }
  bond.nearby |= label == Label::kNear;
}

inline Bond BondOf(const Problem& problem, int piece, int other) {
  Bond bond;
  bool is_faced = false;
  bool has_it_behind = false;
  for (const int index : problem.pieces[piece].links) {
    const Link& link = problem.links[index];
    if (link.Other(piece) != other) continue;
    const bool from_piece = link.subject == piece;
    bond.next_to |= link.label == Label::kNextTo;
    bond.in_front |= from_piece && link.label == Label::kInFrontOf;
    bond.behind |= from_piece && link.label == Label::kBehind;
    (from_piece ? bond.faces : is_faced) |= link.label == Label::kFaces;
    has_it_behind |= !from_piece && link.label == Label::kBehind;
    bond.asked |= link.asked;
    if (link.label > Label::kFaces && other >= 0) {
      AddDescribed(link.label, from_piece, problem.pieces[other].size, bond);
    }
    if (link.gap) bond.gap = link.gap;
  }
  // What has a shelf behind it stands before that shelf, turned the same way.
  bond.in_front |= has_it_behind && !is_faced;
  bond.nearby &= !bond.next_to && !bond.abreast && !bond.IsInLine();
  return bond;
}

}  // namespace diorama::placer
