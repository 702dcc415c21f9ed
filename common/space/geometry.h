// Points and upright rectangles on the floor. Axes are those of space.proto.
#pragma once

#include <algorithm>
#include <array>

#include "common/space/measures.h"

namespace diorama {

struct Point {
  Mm x = 0;
  Mm z = 0;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.z + b.z}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.z - b.z}; }
  friend Point operator*(Point a, Mm times) { return {a.x * times, a.z * times}; }
  friend auto operator<=>(Point, Point) = default;
};

inline Mm Distance(Point a, Point b) {
  return static_cast<Mm>(std::lround(std::hypot(a.x - b.x, a.z - b.z)));
}

// Turns are quarters about +Y: 0 faces south, 1 east, 2 north and 3 west.
inline Point Turned(Point p, int turn) {
  switch (turn & 3) {
    case 0:
      return p;
    case 1:
      return {p.z, -p.x};
    case 2:
      return {-p.x, -p.z};
    default:
      return {-p.z, p.x};
  }
}

inline Point Forward(int turn) { return Turned({0, 1}, turn); }

struct Rect {
  Mm x0 = 0;
  Mm z0 = 0;
  Mm x1 = 0;
  Mm z1 = 0;

  static Rect Between(Point a, Point b) {
    return {std::min(a.x, b.x), std::min(a.z, b.z), std::max(a.x, b.x), std::max(a.z, b.z)};
  }
  static Rect Around(Point centre, Mm width, Mm depth) {
    return {centre.x - width / 2, centre.z - depth / 2, centre.x + width / 2, centre.z + depth / 2};
  }

  Mm width() const { return x1 - x0; }
  Mm depth() const { return z1 - z0; }
  int64_t area() const { return int64_t{width()} * depth(); }
  bool empty() const { return x1 <= x0 || z1 <= z0; }
  Point corner() const { return {x0, z0}; }
  Point centre() const { return {(x0 + x1) / 2, (z0 + z1) / 2}; }

  Rect Grown(Mm by_x, Mm by_z) const { return {x0 - by_x, z0 - by_z, x1 + by_x, z1 + by_z}; }
  Rect Grown(Mm by) const { return Grown(by, by); }
  Rect Moved(Point by) const { return {x0 + by.x, z0 + by.z, x1 + by.x, z1 + by.z}; }

  // Rectangles that only touch do not overlap.
  bool Overlaps(const Rect& r) const { return x0 < r.x1 && r.x0 < x1 && z0 < r.z1 && r.z0 < z1; }
  bool Contains(const Rect& r) const {
    return x0 <= r.x0 && r.x1 <= x1 && z0 <= r.z0 && r.z1 <= z1;
  }
  bool Contains(Point p) const { return x0 <= p.x && p.x <= x1 && z0 <= p.z && p.z <= z1; }

  // The nearest point inside. Along an axis where the rectangle is inside out, its middle.
  Point Clamp(Point p) const {
    return {x0 <= x1 ? std::clamp(p.x, x0, x1) : centre().x,
            z0 <= z1 ? std::clamp(p.z, z0, z1) : centre().z};
  }

  friend bool operator==(const Rect&, const Rect&) = default;
};

inline Rect Turned(const Rect& r, int turn) {
  return Rect::Between(Turned(Point{r.x0, r.z0}, turn), Turned(Point{r.x1, r.z1}, turn));
}

inline Rect Union(const Rect& a, const Rect& b) {
  return {std::min(a.x0, b.x0), std::min(a.z0, b.z0), std::max(a.x1, b.x1), std::max(a.z1, b.z1)};
}

inline Rect Intersection(const Rect& a, const Rect& b) {
  return {std::max(a.x0, b.x0), std::max(a.z0, b.z0), std::min(a.x1, b.x1), std::min(a.z1, b.z1)};
}

inline int64_t SquaredGap(const Rect& a, const Rect& b) {
  const int64_t x = std::max({0, a.x0 - b.x1, b.x0 - a.x1});
  const int64_t z = std::max({0, a.z0 - b.z1, b.z0 - a.z1});
  return x * x + z * z;
}

inline int64_t SquaredGap(const Rect& a, Point p) { return SquaredGap(a, Rect::Between(p, p)); }

inline int64_t Squared(Mm length) { return int64_t{length} * length; }

// A rectangle's walls, which are also its edges from 0 to 3.
enum class Side { kNorth, kEast, kSouth, kWest };
inline constexpr std::array kSides = {Side::kNorth, Side::kEast, Side::kSouth, Side::kWest};
inline constexpr std::array kSideNames = {"north", "east", "south", "west"};

inline bool RunsAlongX(Side side) { return side == Side::kNorth || side == Side::kSouth; }
inline Side Opposite(Side side) { return kSides[(static_cast<int>(side) + 2) % 4]; }
// The turn that faces from that wall into the rectangle.
inline int Inward(Side side) { return -static_cast<int>(side) & 3; }
inline Mm LengthOf(const Rect& r, Side side) { return RunsAlongX(side) ? r.width() : r.depth(); }

// The rectangle outside a side of `r`: `length` long from `offset` along it, and `reach` outward
// after a `gap`.
inline Rect Beyond(const Rect& r, Side side, Mm offset, Mm length, Mm gap, Mm reach) {
  const Mm x = r.x0 + offset;
  const Mm z = r.z0 + offset;
  if (side == Side::kNorth) return {x, r.z0 - gap - reach, x + length, r.z0 - gap};
  if (side == Side::kSouth) return {x, r.z1 + gap, x + length, r.z1 + gap + reach};
  if (side == Side::kWest) return {r.x0 - gap - reach, z, r.x0 - gap, z + length};
  return {r.x1 + gap, z, r.x1 + gap + reach, z + length};
}

struct Box {
  Rect rect;
  Mm low = 0;
  Mm high = 0;

  bool Overlaps(const Box& b) const {
    return low < b.high && b.low < high && rect.Overlaps(b.rect);
  }
};

inline bool IsInTheWay(const Box& box) { return box.high > kStepHeight && box.low < kHeadHeight; }
inline bool IsRug(const Box& box) { return box.high <= kRugHeight; }

// Width and depth are even, so that a centre is a whole number.
struct Size {
  Mm width = 0;
  Mm height = 0;
  Mm depth = 0;

  static Size OfMetres(double width, double height, double depth) {
    // Up, but not for the last digits of a float.
    const auto even = [](double metres) {
      return 2 * std::max(static_cast<Mm>(std::ceil(metres * 500 - 0.01)), 1);
    };
    return {even(width), std::max(ToMm(height), 1), even(depth)};
  }

  int64_t footprint() const { return int64_t{width} * depth; }
  friend bool operator==(const Size&, const Size&) = default;
};

}  // namespace diorama
