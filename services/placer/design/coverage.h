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
  float Around(Point at) const {
    return squares_[std::clamp(at.z / square_.z, 0, rows_ - 1) * columns_ +
                    std::clamp(at.x / square_.x, 0, columns_ - 1)]
        .Around();
  }

  // The share of the floor with next to nothing around it.
  float BareShare() const;

  // How far the furniture's centre is from the floor's: 0 at the same spot, 1 at a wall.
  float Lopsidedness() const;

 private:
  struct Square {
    float floor = 0;  // 1 where furniture may stand, else 0.
    float covered = 0;
    float near_floor = 0;  // These are summed over it and the eight around it.
    float near_covered = 0;

    float Around() const { return near_covered / std::max(near_floor, 1.0F); }
  };

  void AddNear(int column, int row, float Square::* sum, float amount);

  int columns_ = 0;
  int rows_ = 0;
  Point square_;  // Its size.
  std::vector<Square> squares_;
};

}  // namespace diorama::placer
