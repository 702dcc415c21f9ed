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
  std::optional<Mm> gap;

  bool IsInLine() const { return in_front || behind; }
  bool IsNear() const { return next_to || IsInLine(); }
  bool IsSeat() const { return faces && IsNear(); }

  friend bool operator==(const Bond&, const Bond&) = default;
};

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
    if (link.gap) bond.gap = link.gap;
  }
  // What has a shelf behind it stands before that shelf, turned the same way.
  bond.in_front |= has_it_behind && !is_faced;
  return bond;
}

}  // namespace diorama::placer
