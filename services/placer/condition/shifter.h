#pragma once

#include <span>
#include <vector>

#include "common/space/lie.h"
#include "common/space/profile.h"
#include "services/placer/search.h"
#include "services/placer/space/walk_grid.h"

namespace diorama::placer {

// Where a piece is to be. The body is the box around it as it lies.
struct Shift {
  int piece = 0;
  Body body;
  int support = kFloor;
  Lie lie;
};

// A finished layout in which things can still be moved. It refuses any move after which something
// would collide, leave its level, block an opening, be out of reach, or lose a guarded relation.
class Shifter {
 public:
  // `profiles` has one for each piece. Asked relations are always guarded, and the rest of those
  // that hold if `is_orderly`. If `is_used`, nothing is moved into the space before another's
  // front.
  Shifter(const Problem& problem, const Solution& solution, std::vector<Profile> profiles,
          bool is_orderly, bool is_used);

  int size() const { return static_cast<int>(placed_.size()); }
  const Problem& problem() const { return problem_; }
  const Piece& piece(int index) const { return problem_.pieces[index]; }
  const BuiltRoom& room() const { return bare_.room(); }
  const std::vector<Placed>& placed() const { return placed_; }
  const Placed& operator[](int piece) const { return placed_[piece]; }
  Lie lie(int piece) const { return lies_[piece]; }
  const Profile& profile(int piece) const;
  const std::vector<int>& guests(int host) const { return guests_[host]; }

  // All that rests on `piece`, each before what holds it.
  std::vector<int> LoadOf(int piece) const;

  // It is to stay as it is, like what is pinned, a story's prop or built in.
  void Hold(int piece) { is_held_[piece] = true; }
  // Neither it nor any of its load is held.
  bool IsMovable(int piece) const;

  // The pieces whose boxes overlap `box`, in order.
  std::vector<int> Within(const Box& box) const;

  // The height of the floor beneath it.
  Mm FloorOf(int piece) const;

  // Makes all of the shifts or none. They are not tested against each other.
  bool Try(std::span<const Shift> shifts);

  // Moves the pieces and their loads as one, in the way that takes `from` to `to`.
  bool TryCarry(std::span<const int> pieces, const Pose& from, const Pose& to);
  bool TryCarry(int piece, const Pose& to) {
    return TryCarry({&piece, 1}, Pose(placed_[piece].body.pose), to);
  }

  // Takes a piece out of the room until it is shifted or put back. Returns where it was.
  Shift Lift(int piece);
  // Nothing else may have moved since, other than what is put back with it.
  void PutBack(const Shift& shift);

  // The walker learns of floor that has been freed. Until then, it goes around old places too.
  void Survey();

 private:
  void Guard(const Link& link);
  void Set(const Shift& shift);
  void Record(const Shift& shift, int former_support);
  bool RestsOn(int piece, int host) const;
  bool FitsRoom(const Shift& shift) const;
  bool MeetsOthers(const Shift& shift, const Body& former) const;
  bool KeepsRelations(int piece) const;
  bool IsOnGallery(const Body& body) const;
  void AddForWalker(int index);
  bool LetsWalkerBy(std::span<const Shift> shifts);

  const Problem& problem_;
  Draft bare_;  // The room with nothing in it.
  std::vector<Placed> placed_;
  std::vector<Lie> lies_;
  std::vector<Profile> profiles_;
  std::vector<std::vector<int>> guests_;
  std::vector<bool> is_held_;
  std::vector<bool> is_shifting_;
  Occupancy claims_;  // Of every place that a piece has had.
  std::vector<Link> guarded_;
  std::vector<std::vector<int>> guarded_of_;
  WalkGrid walk_, gallery_walk_, ways_;
  bool has_ways_ = false;
  bool is_surveyed_ = false;
  std::vector<Rect> obstacles_, targets_;  // Scratch.
};

// `pose`, moved `by` in its own frame and turned. Half degrees keep the JSON short.
inline Pose Nudged(const Pose& pose, Point by, double degrees) {
  return Pose::At(pose.ToRoom(by), pose.y, pose.yaw() + std::round(2 * degrees) / 2);
}

}  // namespace diorama::placer
