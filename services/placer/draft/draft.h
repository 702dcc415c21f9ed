#pragma once

#include <compare>
#include <vector>

#include "services/placer/problem/problem.h"
#include "services/placer/space/occupancy.h"

namespace diorama::placer {

struct Placed {
  Body body;
  int support = kNone;  // kNone until it is placed.

  explicit operator bool() const { return support != kNone; }
};

// The lowest wins.
struct Score {
  int64_t incompleteness = 0;  // In thousandths of a dropped relation.
  int64_t cost = 0;            // In thousandths.
  int restart = 0;

  auto operator<=>(const Score&) const = default;
};

struct Solution {
  Score score{.incompleteness = INT64_MAX};
  const BuiltRoom* room = nullptr;  // One of the problem's.
  std::vector<Placed> placed;
};

// One restart's layout, as it grows. It keeps its memory over a Reset or an assignment.
class Draft {
 public:
  explicit Draft(const Problem& problem) : problem_(&problem), placed_(problem.pieces.size()) {}

  // Empties it. In a rehearsal, only relations between pieces and with the walls count.
  void Reset(const BuiltRoom& room, bool is_rehearsal = false);

  const Problem& problem() const { return *problem_; }
  const BuiltRoom& room() const { return *room_; }
  const Occupancy& occupancy() const { return occupancy_; }
  const std::vector<Placed>& placed() const { return placed_; }
  const Placed& operator[](int piece) const { return placed_[piece]; }

  // `body` at the height that the room gives it there: on a raised floor, that much higher up a
  // wall, or under a sloping ceiling. IsClear and Put do this themselves. What is given a gallery's
  // height goes on that.
  Body Levelled(int piece, const Body& body, int support) const;

  // Whether `body` is inside the room, and clear of its structure, other things, doors and windows.
  bool IsClear(int piece, const Body& body, int support) const;

  void Put(int piece, const Body& body, int support);
  void PutPinned();
  void Reserve(const Claim& claim) { occupancy_.Add(claim); }
  void Reserve(const Body& space, Layer layer, int owner);

  // As Occupancy::Any, but exact among slanted walls, where things stand tilted side by side.
  template <typename Test>
  bool Meets(const Body& body, unsigned layers, Test test) const {
    return occupancy_.Any(body.box, layers, [&](const Claim& claim) {
      return (!room_->is_slanted() || SharesFloor(claim, body)) && test(claim);
    });
  }
  bool Meets(const Body& body, unsigned layers) const {
    return Meets(body, layers, [](const Claim&) { return true; });
  }

  // Null for a claim whose box is its shape.
  const Body* ShapeOf(const Claim& claim) const {
    return claim.shape >= 0 ? &shapes_[claim.shape] : nullptr;
  }

  // Whether `link` could still hold with `piece` at `body`: true if its other end is not yet
  // placed.
  bool Allows(const Link& link, int piece, const Body& body) const;

  // The weight of the links that `piece` would break at `body`; 0 for none. Those with the wall can
  // be left out where they hold by construction.
  float Broken(int piece, const Body& body, bool with_wall = true) const;

  // The lowest board over things that stand on `host`'s `surface`.
  Mm CeilingOver(int host, const Surface& surface) const;

 private:
  bool RestsOn(int piece, int host) const;
  bool SharesFloor(const Claim& claim, const Body& body) const;
  bool IsClearAsItIs(int piece, const Body& body, int support) const;
  bool KeepsToStructure(int piece, const Body& body, int support) const;

  const Problem* problem_;
  const BuiltRoom* room_ = nullptr;
  bool is_rehearsal_ = false;
  std::vector<Placed> placed_;
  std::vector<int> order_;
  Occupancy occupancy_;
  std::vector<Body> shapes_;
};

inline constexpr int64_t kDroppedRelation = 1000;

// In Draft::Broken: all the typical links of a group weigh less than the first, and the hints that
// follow from what is asked less than the second.
inline constexpr float kAskedHintWeight = 30;
inline constexpr float kAskedLinkWeight = 200;

// The penalty for dropping a link.
int64_t PenaltyOf(const Link& link);

// The penalty for leaving a piece out: in proportion to its size, and more if it is important.
int64_t PenaltyOf(const Piece& piece);

// The piece or part of the room with which `link` holds, or kNone if it does not.
int KeptWith(const Problem& problem, const Room& room, const std::vector<Placed>& placed,
             const Link& link);

// The paper's score: dropped relations, plus a penalty for each unplaced piece.
int64_t Incompleteness(const Draft& draft);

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
