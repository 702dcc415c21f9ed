// Things as the walker of a WalkGrid meets them.
#pragma once

#include <vector>

#include "common/space/built_room.h"

namespace diorama::placer {

// A thing along a slanted wall is several upright boxes.
inline void AddObstacles(const BuiltRoom& room, const Body& body, std::vector<Rect>& obstacles) {
  constexpr Mm kSlice = 350;
  if (body.pose.tilt == 0 || !room.is_slanted()) return obstacles.push_back(body.box.rect);
  const Rect whole = body.outline();
  const int columns = std::min(whole.width() / kSlice + 1, 12);
  const int rows = std::min(whole.depth() / kSlice + 1, 12);
  const auto corner = [&](int column, int row) {
    return whole.corner() + Point{whole.width() * column / columns, whole.depth() * row / rows};
  };
  for (int i = 0; i < columns * rows; ++i) {
    obstacles.push_back(body.pose.ToRoom(
        Rect::Between(corner(i % columns, i / columns), corner(i % columns + 1, i / columns + 1))));
  }
}

}  // namespace diorama::placer
