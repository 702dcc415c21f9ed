#pragma once

#include "common/space/geometry.h"

namespace diorama {

struct Pose {
  Point at;  // The centre of the base.
  Mm y = 0;
  int turn = 0;
  float tilt = 0;  // Degrees of yaw beyond `turn`. Mostly 0, which keeps everything in integers.

  // `yaw` is in degrees.
  static Pose At(Point at, Mm y, double yaw) {
    const int turns = static_cast<int>(std::lround(yaw / 90));
    return {at, y, turns & 3, static_cast<float>(yaw - 90.0 * turns)};
  }
  double yaw() const { return 90.0 * turn + tilt + (90.0 * turn + tilt < 0 ? 360 : 0); }

  Point ToRoom(Point local) const {
    return at + Turned(tilt == 0 ? local : Tilted(local, tilt), turn);
  }
  Point ToLocal(Point room) const {
    const Point local = Turned(room - at, -turn);
    return tilt == 0 ? local : Tilted(local, -tilt);
  }

  // The upright rectangle around `local`, in the room.
  Rect ToRoom(const Rect& local) const {
    return Turned(tilt == 0 ? local : Tilted(local, tilt), turn).Moved(at);
  }
  Rect ToLocal(const Rect& room) const {
    const Rect local = Turned(room.Moved(at * -1), -turn);
    return tilt == 0 ? local : Tilted(local, -tilt);
  }

  // A pose given relative to this one, in the room. Heights are absolute in both.
  Pose ToRoom(const Pose& local) const {
    return {ToRoom(local.at), local.y, (turn + local.turn) & 3, tilt + local.tilt};
  }

  static Point Tilted(Point p, float degrees);
  static Rect Tilted(const Rect& r, float degrees);
};

// A thing's box in a pose.
struct Body {
  Body() = default;
  Body(const Pose& where, const Size& extent)
      : pose(where), size(extent), box{where.ToRoom(outline()), where.y, where.y + extent.height} {}

  // The footprint in its own frame.
  Rect outline() const { return Rect::Around({}, size.width, size.depth); }

  // The floor `length` deep before it, or behind it.
  Rect Ahead(Mm length) const {
    return pose.ToRoom(
        Rect{-size.width / 2, size.depth / 2, size.width / 2, size.depth / 2 + length});
  }
  Rect Astern(Mm length) const {
    return pose.ToRoom(
        Rect{-size.width / 2, -size.depth / 2 - length, size.width / 2, -size.depth / 2});
  }

  Pose pose;
  Size size;
  Box box;  // Upright, so larger than the thing if it is tilted.
};

// These are exact for tilted bodies too.
int64_t SquaredGap(const Body& a, const Body& b);
inline int64_t SquaredGap(const Body& body, Point point) {
  return SquaredGap(body.outline(), body.pose.ToLocal(point));
}
int64_t SharedArea(const Body& a, const Body& b);
Rect SeenFrom(const Pose& viewer, const Body& body);  // Its bounds in the viewer's frame.

// Where a thing of `size` stands beside `anchor`, `gap` away. `side` is the turn, relative to the
// anchor, that points at it: 0 is before it. `along` moves it along that side, and `turn` is its
// own relative to the anchor's. It is on the floor.
Pose Beside(const Body& anchor, int side, Mm gap, Mm along, int turn, const Size& size);

// How long a thing is along `side`, and how far it extends toward it.
inline Mm LengthOfSide(const Size& size, int side) { return side & 1 ? size.depth : size.width; }
inline Mm ExtentToward(const Size& size, int side) { return LengthOfSide(size, side + 1) / 2; }

}  // namespace diorama
