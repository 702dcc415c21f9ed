#pragma once

#include "services/placer/binding/hosts.h"

namespace diorama::placer {

// Adds, as hints, what goes without saying in the relations that were asked for. What is inside a
// thing rests on it; a mouse right of the keyboard is on the same desk; a picture over the sofa
// puts the sofa against a wall; a vase under the window takes its table there.
void AddImplications(Ties& ties, HostBinder& hosts, Problem& problem);

// As Piece::IsRug, while supports are not yet settled.
inline bool IsRug(const Problem& problem, int piece) {
  const Piece& self = problem.pieces[piece];
  const Link* support = problem.FindSupport(piece);
  return self.IsRug() && (support != nullptr ? support->object == kFloor : !self.traits.raised);
}

// A toy that is asked onto a rug is set down there as on a table. A sofa has the rug laid under it.
inline bool IsSetOnRug(const Piece& piece, const Piece& rug) {
  constexpr int64_t kLargest = 120'000;  // mm² of footprint.
  constexpr Mm kTallest = 450;
  return piece.asked && piece.size.footprint() <= kLargest && piece.size.height <= kTallest &&
         !rug.surfaces.empty() && rug.surfaces.front().Takes(piece.size);
}

// Whether one sits at it.
inline bool IsTable(const Piece& piece) {
  constexpr int64_t kLeastTop = 300'000;  // mm²
  return std::ranges::any_of(piece.surfaces, [&](const Surface& top) {
    return top.headroom == 0 && top.y > 640 && top.y < 1150 && top.rect.area() > kLeastTop;
  });
}

}  // namespace diorama::placer
