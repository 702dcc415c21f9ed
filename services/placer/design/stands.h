#pragma once

#include <vector>

#include "services/placer/design/free_space.h"
#include "services/placer/design/group.h"

namespace diorama::placer {

struct Candidate {
  Stand stand;
  float look = 0;  // Its cost.
  float rank = 0;  // The order in which candidates are tried.
  bool backs_wall = false;
};

// Draws the places where a group, or its first `count` members, might stand.
class StandFinder {
 public:
  StandFinder(const Interior& interior, const Group& group, int count, Ease ease, Random& random,
              std::vector<Candidate>& candidates);

  // With its back `standoff` from a wall: in corners, by neighbours, centred, and in line with what
  // it relates to.
  void AlongWalls(Mm standoff, float cost);

  // In the middle of free floor, or anywhere on it. `sole` if nothing else needs that floor.
  void OnOpenFloor(bool sole);

  // Anywhere off the walls, as if dropped.
  void Scattered();

  // In the slots of what it relates to, and in line with that.
  void ByTargets();

  // Where its members are asked to be: in the middle of the floor, or in its corners.
  void AtAskedSpots();

  // All along the walls, or all over the floor, for when no designed spot keeps what is asked.
  void Sweep(bool along_walls);

 private:
  struct Target {
    Body body;
    const Member* member;
    int piece;  // Or kDoor or kWindow.
    Label label;
    bool is_object;  // Of the relation.
  };

  void AddTargets(const Member& member);
  void AlongSpan(const Span& span, Mm standoff, float cost, bool mirrored);
  void Add(const Stand& stand, float look, bool backs_wall = false);
  void AddCentred(Point centre, int turn, float look);
  float AimCost(const Stand& stand) const;
  float SpotCost(const Stand& stand) const;

  const Interior& interior_;
  const Group& group_;
  const Piece& root_;
  int count_;
  Rect bounds_;
  Ease ease_;
  Random& random_;
  std::vector<Candidate>& candidates_;
  absl::InlinedVector<Target, 8> targets_;
  // Members that are asked into a corner or the middle, and which.
  absl::InlinedVector<std::pair<const Member*, Label>, 2> spots_;
  Mm sweep_step_ = 0;  // If set, walls are tried at every so many millimetres.
};

}  // namespace diorama::placer
