#pragma once

#include <vector>

#include "absl/container/inlined_vector.h"
#include "services/placer/design/followings.h"

namespace diorama::placer {

struct Member {
  int piece;
  Pose pose;    // In the group's frame: its root is at the origin and faces +z.
  Rect bounds;  // Of this member and all before it.
};

enum class Stance {
  kOnWall,  // Its back is to a wall.
  kByWall,  // Nobody said so, but it is small, and would be in the way elsewhere.
  kOpen,
};

// Furniture that is arranged in its own frame and placed as one: a table with its chairs.
struct Group {
  std::vector<Member> members;  // The root first, and each after its leader.
  Stance stance = Stance::kOpen;
  bool is_focus = false;  // Many others face it.
  float prominence = 0;   // How much it matters that it shows its front to whoever enters.

  int asked = 0;           // So many of the first members hold all that were asked for.
  bool is_handed = false;  // Left and right matter in it, so it is never mirrored.

  int root() const { return members.front().piece; }
  const Rect& bounds() const { return members.back().bounds; }
};

// Where a group stands.
struct Stand {
  Pose frame;
  bool mirrored = false;

  Pose PoseOf(const Member& member) const {
    Pose pose = member.pose;
    if (mirrored) pose = {{-pose.at.x, pose.at.z}, pose.y, -pose.turn & 3, -pose.tilt};
    return frame.ToRoom(pose);
  }
};

// A group of `piece` alone.
Group SoloGroup(const Interior& interior, const Followings& followings, int piece);

// Arranges those that follow `root` in `rehearsal`, an empty room that is large enough for
// anything.
Group ArrangeGroup(Interior& rehearsal, const BuiltRoom& stage, const Followings& followings,
                   int root);

// The weight of the relations that the group's first `count` members would break.
float BrokenBy(const Interior& interior, const Group& group, int count, const Stand& stand,
               bool with_wall);

using Moves = absl::InlinedVector<Move, 16>;

// Adds the moves that would put those members there, if they all fit.
bool AddMoves(const Interior& interior, const Group& group, int count, const Stand& stand,
              Ease ease, Moves& moves);

// Puts them there if they fit and the walker gets by.
bool TryStand(Interior& interior, const Group& group, int count, const Stand& stand, Ease ease);

}  // namespace diorama::placer
