#pragma once

#include <array>
#include <vector>

#include "absl/functional/function_ref.h"
#include "services/placer/design/bond.h"

namespace diorama::placer {

// The places around an anchor where a piece that is bound to it can stand.
class Slots {
 public:
  Slots(const Piece& piece, const Bond& bond, const Piece& anchor_piece, const Body& anchor);

  // The pose in the middle of one of the anchor's sides.
  Pose AtSide(int side) const { return At(side, gap_, 0); }

  // Where `count` such pieces stand in a designed room; fewer poses if they do not all fit. Seats
  // that may go all around favour the sides by `appeal`, and shun those where it is 0.
  std::vector<Pose> Ideal(int count, const std::array<float, 4>& appeal) const;

  // Other poses, the best first, until `visit` returns true. Not all of them keep the bond.
  bool ForEachOther(absl::FunctionRef<bool(const Pose&)> visit) const;

 private:
  Pose At(int side, Mm gap, Mm along) const;
  int TurnAt(int side) const;
  Mm Abreast(int side) const;
  void SpreadAlong(int side, int count, std::vector<Pose>& poses) const;

  Size size_;
  Bond bond_;
  Body anchor_;
  bool backs_align_;
  Mm gap_;  // How far it stands from the anchor.
};

}  // namespace diorama::placer
