#pragma once

#include <vector>

#include "common/space/built_room.h"

namespace diorama::placer {

// How much of each square metre of a room is under furniture.
class Coverage {
 public:
  void Reset(const BuiltRoom& room);
  void Add(const Rect& footprint);

  // The covered share of the floor within about 1.5 m of a point.
  float Around(Point at) const;

  // The share of the floor with next to nothing around it.
  float BareShare() const;

  // How far the furniture's centre is from the floor's: 0 at the same spot, 1 at a wall.
  float Lopsidedness() const;

 private:
  struct Square {
    float floor = 0;  // 1 where furniture may stand, else 0.
    float covered = 0;
  };

  float Around(int column, int row) const;

  int columns_ = 0;
  int rows_ = 0;
  Point square_;  // Its size.
  std::vector<Square> squares_;
};

}  // namespace diorama::placer
