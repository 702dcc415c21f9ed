// A floor plan is drawn on square tiles. x runs east and z south.
#pragma once

#include <algorithm>
#include <compare>

namespace diorama::level {

inline constexpr double kTile = 0.4;  // Metres.
// In tiles. Floors are kept one tile apart, for the wall.
inline constexpr int kDoorWidth = 3;

struct Tile {
  int x = 0;
  int z = 0;

  auto operator<=>(const Tile&) const = default;
};

// The tiles from (x0, z0) up to, but not including, (x1, z1).
struct Box {
  int x0 = 0;
  int z0 = 0;
  int x1 = 0;
  int z1 = 0;

  int width() const { return x1 - x0; }
  int depth() const { return z1 - z0; }
  bool empty() const { return x1 <= x0 || z1 <= z0; }
  Box Grown(int by) const { return {x0 - by, z0 - by, x1 + by, z1 + by}; }
  Box Moved(int x, int z) const { return {x0 + x, z0 + z, x1 + x, z1 + z}; }
  bool Overlaps(const Box& b) const { return x0 < b.x1 && b.x0 < x1 && z0 < b.z1 && b.z0 < z1; }

  bool operator==(const Box&) const = default;
};

inline Box Shared(const Box& a, const Box& b) {
  return {std::max(a.x0, b.x0), std::max(a.z0, b.z0), std::min(a.x1, b.x1), std::min(a.z1, b.z1)};
}

inline Box Around(const Box& a, const Box& b) {
  return {std::min(a.x0, b.x0), std::min(a.z0, b.z0), std::max(a.x1, b.x1), std::max(a.z1, b.z1)};
}

// Tiles between the two, along x and along z together.
inline int Gap(const Box& a, const Box& b) {
  const Box shared = Shared(a, b);
  return std::max(-shared.width(), 0) + std::max(-shared.depth(), 0);
}

enum class Side { kNorth, kEast, kSouth, kWest };
inline constexpr Side kSides[] = {Side::kNorth, Side::kEast, Side::kSouth, Side::kWest};

inline bool RunsAlongX(Side side) { return side == Side::kNorth || side == Side::kSouth; }
inline Side Opposite(Side side) { return kSides[(static_cast<int>(side) + 2) % 4]; }
inline int LengthOf(const Box& box, Side side) {
  return RunsAlongX(side) ? box.width() : box.depth();
}

// The box beyond a side of `box`: `length` tiles from `offset` along it, and `reach` tiles outward
// after a `gap`.
inline Box Beyond(const Box& box, Side side, int offset, int length, int gap, int reach) {
  const int x = box.x0 + offset;
  const int z = box.z0 + offset;
  switch (side) {
    case Side::kNorth:
      return {x, box.z0 - gap - reach, x + length, box.z0 - gap};
    case Side::kSouth:
      return {x, box.z1 + gap, x + length, box.z1 + gap + reach};
    case Side::kWest:
      return {box.x0 - gap - reach, z, box.x0 - gap, z + length};
    case Side::kEast:
      break;
  }
  return {box.x1 + gap, z, box.x1 + gap + reach, z + length};
}

}  // namespace diorama::level
