#include "common/space/body.h"

#include <array>
#include <bit>
#include <cmath>
#include <numbers>

#include "absl/container/inlined_vector.h"

namespace diorama {
namespace {

constexpr double kRadiansPerDegree = std::numbers::pi / 180;

using Polygon = absl::InlinedVector<Point, 8>;

// As std::lround, which is a call into the runtime.
Mm Rounded(double length) { return static_cast<Mm>(length + std::copysign(0.5, length)); }

struct Angle {
  float degrees = 0;
  double sine = 0;
  double cosine = 1;
};

// A room has few angles and asks for each very often.
const Angle& AngleOf(float degrees) {
  thread_local std::array<Angle, 64> recent{};
  const float size = std::abs(degrees);
  Angle& angle = recent[(std::bit_cast<uint32_t>(size) * 0x9e3779b1U) >> 26];
  if (angle.degrees != size) {
    angle = {size, std::sin(size * kRadiansPerDegree), std::cos(size * kRadiansPerDegree)};
  }
  return angle;
}

Polygon CornersSeenFrom(const Pose& viewer, const Body& body) {
  const Rect r = body.outline();
  Polygon corners = {{r.x0, r.z0}, {r.x1, r.z0}, {r.x1, r.z1}, {r.x0, r.z1}};
  for (Point& corner : corners) corner = viewer.ToLocal(body.pose.ToRoom(corner));
  return corners;
}

// One step of Sutherland and Hodgman's clipping: the part of `polygon` where z <= limit. Every
// restart clips many rectangles, and Clipper would allocate for each.
Polygon CutAt(const Polygon& polygon, Mm limit) {
  Polygon kept;
  for (size_t i = 0; i < polygon.size(); ++i) {
    const Point a = polygon[i];
    const Point b = polygon[(i + 1) % polygon.size()];
    if (a.z <= limit) kept.push_back(a);
    if ((a.z <= limit) != (b.z <= limit)) {
      kept.push_back({a.x + Rounded(1.0 * (b.x - a.x) * (limit - a.z) / (b.z - a.z)), limit});
    }
  }
  return kept;
}

bool Upright(const Body& a, const Body& b) { return a.pose.tilt == 0 && b.pose.tilt == 0; }

}  // namespace

Point Pose::Tilted(Point p, float degrees) {
  const Angle& angle = AngleOf(degrees);
  const double sine = degrees < 0 ? -angle.sine : angle.sine;
  const double cosine = angle.cosine;
  return {Rounded(p.x * cosine + p.z * sine), Rounded(p.z * cosine - p.x * sine)};
}

Rect Pose::Tilted(const Rect& r, float degrees) {
  const Angle& angle = AngleOf(degrees);
  const double sine = std::abs(angle.sine);
  const double cosine = std::abs(angle.cosine);
  const Point centre = r.centre() == Point{} ? Point{} : Tilted(r.centre(), degrees);
  return Rect::Around(centre, Rounded(r.width() * cosine + r.depth() * sine) + 2,
                      Rounded(r.width() * sine + r.depth() * cosine) + 2);
}

int64_t SquaredGap(const Body& a, const Body& b) {
  if (Upright(a, b)) return SquaredGap(a.box.rect, b.box.rect);
  if (a.box.rect.Overlaps(b.box.rect) && SharedArea(a, b) > 0) return 0;
  int64_t gap = INT64_MAX;
  for (const Point p : CornersSeenFrom(a.pose, b)) gap = std::min(gap, SquaredGap(a.outline(), p));
  for (const Point p : CornersSeenFrom(b.pose, a)) gap = std::min(gap, SquaredGap(b.outline(), p));
  return gap;
}

int64_t SharedArea(const Body& a, const Body& b) {
  if (!a.box.rect.Overlaps(b.box.rect)) return 0;
  if (Upright(a, b)) return Intersection(a.box.rect, b.box.rect).area();
  Polygon shared = CornersSeenFrom(b.pose, a);
  for (int side = 0; side < 4; ++side) {
    shared = CutAt(shared, ExtentToward(b.size, side));
    for (Point& corner : shared) corner = Turned(corner, 1);
  }
  int64_t twice = 0;
  for (size_t i = 0; i < shared.size(); ++i) {
    const Point next = shared[(i + 1) % shared.size()];
    twice += int64_t{shared[i].x} * next.z - int64_t{next.x} * shared[i].z;
  }
  return std::abs(twice) / 2;
}

Rect SeenFrom(const Pose& viewer, const Body& body) {
  if (viewer.tilt == 0) return viewer.ToLocal(body.box.rect);
  const Polygon corners = CornersSeenFrom(viewer, body);
  return Union(Rect::Between(corners[0], corners[2]), Rect::Between(corners[1], corners[3]));
}

Pose Beside(const Body& anchor, int side, Mm gap, Mm along, int turn, const Size& size) {
  const Mm distance = ExtentToward(anchor.size, side) + gap + ExtentToward(size, side - turn);
  return anchor.pose.ToRoom(Pose{.at = Turned(Point{along, distance}, side), .turn = turn & 3});
}

}  // namespace diorama
