#include "services/placer/design/slots.h"

#include <span>

namespace diorama::placer {
namespace {

constexpr Mm kLowTable = 560;  // Lower than this, knees do not go under it.
constexpr Mm kLegroom = 380;   // From a sofa to a low table.
constexpr Mm kPulledUp = 20;   // From a chair to its table.
constexpr Mm kViewing = 1600;  // From a sofa to what one watches from it.
constexpr Mm kPassage = 900;   // Between things that stand one before the other.
constexpr Mm kBesideGap = 40;
constexpr Mm kNearbyGap = 250;
constexpr Mm kElbowRoom = 40;  // The least between seats.
constexpr Mm kSlideStep = 100;
constexpr Mm kSeatPitch =
    750;  // Seats along a counter are no further apart than this, or their width.
constexpr float kLongSideAppeal = 1.25F;  // So that four at an oblong table sit two and two.

Mm DefaultGap(const Piece& piece, const Bond& bond, const Piece& anchor) {
  const bool is_low = anchor.size.height < kLowTable && anchor.support == kFloor;
  if (bond.IsSeat()) {
    if (bond.next_to) return is_low && piece.size.height > kLowTable ? kLegroom : kPulledUp;
    return is_low || piece.size.depth > 700 || anchor.support == kWall ? kViewing : kPulledUp;
  }
  if (bond.nearby) return kNearbyGap;
  if (bond.in_front) return bond.next_to || piece.size.height < kLowTable ? kLegroom : kPassage;
  if (bond.behind) return bond.next_to ? kBesideGap : kPassage;
  return piece.category == anchor.category || (piece.traits.joins && anchor.traits.joins)
             ? 0
             : kBesideGap;
}

}  // namespace

Slots::Slots(const Piece& piece, const Bond& bond, const Piece& anchor_piece, const Body& anchor)
    : size_(piece.size),
      bond_(bond),
      anchor_(anchor),
      backs_align_(anchor_piece.traits.has_front || anchor_piece.given || piece.traits.has_front),
      gap_(std::min(bond.gap.value_or(DefaultGap(piece, bond, anchor_piece)),
                    bond.next_to ? kNextToGap : kInFrontGap)) {}

std::vector<Pose> Slots::Ideal(int count, const std::array<float, 4>& appeal) const {
  std::vector<Pose> poses;
  if (bond_.IsInLine()) {
    const Mm fit = std::max((anchor_.size.width + size_.width / 2) / (size_.width + kElbowRoom), 1);
    SpreadAlong(bond_.in_front ? 0 : 2, std::min(count, fit), poses);
  } else if (!bond_.faces && bond_.sides == kFrontAndBack) {
    SpreadAlong(0, (count + 1) / 2, poses);
    SpreadAlong(2, count / 2, poses);
  } else if (!bond_.faces) {
    const int sides = bond_.Allows(1) && bond_.Allows(3) ? 2 : 1;
    for (int i = 0; i < count; ++i) {
      const int side = i % sides == 0 && bond_.Allows(1) ? 1 : 3;
      poses.push_back(At(side, gap_ + i / sides * (size_.width + gap_), Abreast(side)));
    }
  } else {
    // Each seat in turn goes to the side where it has the most elbow room.
    std::array<int, 4> seats{};
    for (int i = 0; i < count; ++i) {
      int best = kNone;
      float best_room = 0;
      for (const int side : {0, 2, 1, 3}) {
        const Mm length = LengthOfSide(anchor_.size, side);
        const bool is_long = 10 * length > 12 * LengthOfSide(anchor_.size, side + 1);
        const int steps = length / 50;  // Coarse, so that nearly equal sides tie.
        const float room = appeal[side] * (is_long ? kLongSideAppeal : 1) *
                           static_cast<float>(steps) / static_cast<float>(seats[side] + 1);
        const bool fits = seats[side] == 0 ||
                          (seats[side] + 1) * (size_.width + kElbowRoom) <= length + 2 * kElbowRoom;
        if (fits && room > best_room && bond_.Allows(side)) {
          best = side;
          best_room = room;
        }
      }
      if (best != kNone) ++seats[best];
    }
    for (const int side : {0, 2, 1, 3}) SpreadAlong(side, seats[side], poses);
  }
  return poses;
}

bool Slots::ForEachOther(absl::FunctionRef<bool(const Pose&)> visit) const {
  static constexpr std::array kAllSides = {1, 3, 0, 2};
  const int line_side = bond_.in_front ? 0 : 2;
  const std::span<const int> sides =
      bond_.IsInLine() ? std::span(&line_side, 1) : std::span<const int>(kAllSides);
  const Mm farthest = bond_.next_to      ? kNextToGap
                      : bond_.IsInLine() ? kInFrontGap
                      : bond_.IsNear()   ? kNearGap
                                         : kNextToGap;

  // Straight on at any distance is better than off to one side.
  for (const bool centred : {true, false}) {
    for (Mm step = 0; step <= farthest; step += kSlideStep) {
      const Mm gap = gap_ + step <= farthest ? gap_ + step : farthest - step;
      for (const int side : sides) {
        if (!bond_.IsInLine() && !bond_.Allows(side)) continue;
        const Mm flush =
            (LengthOfSide(anchor_.size, side) - LengthOfSide(size_, side - TurnAt(side))) / 2;
        const Mm past = flush + size_.width / 2;
        if (centred ? visit(At(side, gap, Abreast(side)))
                    : visit(At(side, gap, flush)) || visit(At(side, gap, -flush)) ||
                          visit(At(side, gap, past)) || visit(At(side, gap, -past))) {
          return true;
        }
      }
    }
  }
  // The anchor may be the one that must face it, or stand before it.
  for (int side = 0; side < 4; ++side) {
    for (int turn = 0; turn < 4; ++turn) {
      if (visit(Beside(anchor_, side, gap_, 0, turn, size_))) return true;
    }
  }
  return false;
}

Pose Slots::At(int side, Mm gap, Mm along) const {
  return Beside(anchor_, side, gap, along, TurnAt(side), size_);
}

int Slots::TurnAt(int side) const {
  if (bond_.faces) return side + 2;
  return side == 2 && !bond_.behind ? 2 : 0;
}

// Where along a side it stands: beside the anchor, with their backs in line.
Mm Slots::Abreast(int side) const {
  if (bond_.faces || side % 2 == 0 || !backs_align_) return 0;
  return (side == 1 ? 1 : -1) * (anchor_.size.depth - size_.depth) / 2;
}

void Slots::SpreadAlong(int side, int count, std::vector<Pose>& poses) const {
  if (count == 0) return;
  const Mm least = size_.width + kElbowRoom;
  const Mm pitch = std::clamp(LengthOfSide(anchor_.size, side) / count, least,
                              std::max(least + 100, kSeatPitch));
  for (int i = 0; i < count; ++i) poses.push_back(At(side, gap_, (2 * i + 1 - count) * pitch / 2));
}

}  // namespace diorama::placer
