#include "services/placer/floor_plan/floors.h"

#include <numbers>
#include <polyclipping/clipper.hpp>

namespace diorama::placer::floor_plan {
namespace {

constexpr Mm kRounding = 4;    // What a turned point may be off by.
constexpr Mm kOutOfLine = 60;  // Walls that part by no more are parallel.

ClipperLib::Path PathOf(const Outline& outline) {
  ClipperLib::Path path;
  for (const Point corner : outline) path.emplace_back(corner.x, corner.z);
  if (!ClipperLib::Orientation(path)) ClipperLib::ReversePath(path);
  return path;
}

std::vector<Outline> Clip(ClipperLib::Clipper& clipper, ClipperLib::ClipType operation) {
  ClipperLib::Paths paths;
  clipper.Execute(operation, paths, ClipperLib::pftNonZero, ClipperLib::pftNonZero);
  ClipperLib::CleanPolygons(paths, kRounding);
  std::vector<Outline> outlines;
  for (const ClipperLib::Path& path : paths) {
    if (path.empty()) continue;
    Outline& outline = outlines.emplace_back();
    for (const ClipperLib::IntPoint corner : path) {
      outline.push_back({static_cast<Mm>(corner.X), static_cast<Mm>(corner.Y)});
    }
  }
  return outlines;
}

int64_t Cross(Point a, Point b) { return int64_t{a.x} * b.z - int64_t{a.z} * b.x; }

bool Crosses(Point from, Point to, const Rect& rect) {
  if (!Rect::Between(from, to).Overlaps(rect)) return false;
  bool left = false;
  bool right = false;
  for (const Mm x : {rect.x0, rect.x1}) {
    for (const Mm z : {rect.z0, rect.z1}) {
      const int64_t side = Cross(to - from, Point{x, z} - from);
      left |= side < 0;
      right |= side > 0;
    }
  }
  return left && right;
}

bool HasWallIn(const Outline& outline, const Pose& frame, const Rect& local) {
  const Rect inner = local.Grown(-kRounding);
  Point from = frame.ToLocal(outline.back());
  for (const Point corner : outline) {
    const Point to = frame.ToLocal(corner);
    if (Crosses(from, to, inner)) return true;
    from = to;
  }
  return false;
}

}  // namespace

Rect BoundsOf(const Outline& outline) {
  Rect bounds = Rect::Between(outline[0], outline[0]);
  for (const Point corner : outline) bounds = Union(bounds, Rect::Between(corner, corner));
  return bounds;
}

Outline OutlineOf(const Pose& frame, const Rect& local) {
  Outline outline = diorama::OutlineOf(local);
  for (Point& corner : outline) corner = frame.ToRoom(corner);
  return outline;
}

void SetFloor(Outline floor, Space& space) {
  if (SignedArea(floor) < 0) std::ranges::reverse(floor);
  for (size_t i = 0; i < floor.size() && floor.size() > 3;) {
    const Point before = floor[(i + floor.size() - 1) % floor.size()];
    const Point after = floor[(i + 1) % floor.size()];
    if (std::abs(Cross(after - before, floor[i] - before)) <= Distance(before, after)) {
      floor.erase(floor.begin() + static_cast<int>(i));
    } else {
      ++i;
    }
  }
  std::ranges::rotate(
      floor, std::ranges::min_element(floor, {}, [](Point at) { return std::pair(at.z, at.x); }));
  space.walls.clear();
  for (int edge = 0; edge < std::ssize(floor); ++edge) {
    const Point from = floor[edge];
    const Point to = floor[(edge + 1) % floor.size()];
    const double yaw = std::atan2(from.z - to.z, to.x - from.x) / std::numbers::pi * 180;
    space.walls.push_back(
        {Pose::At(from, 0, yaw), Distance(from, to), edge, Rect::Between(from, to)});
  }
  space.bounds = BoundsOf(floor);
  space.is_box = floor == diorama::OutlineOf(space.bounds);
  space.floor = std::move(floor);
}

void SetCells(std::span<const Rect> cells, Space& space) {
  if (cells.size() == 1) return SetFloor(diorama::OutlineOf(cells[0].Grown(-kWall / 2)), space);
  SetFloor(diorama::OutlineOf(cells), space);
  SetFloor(Inset(space, std::vector(space.walls.size(), kWall / 2)), space);
}

Outline Inset(const Space& space, std::span<const Mm> by) {
  const size_t count = space.floor.size();
  const auto inward = [&](size_t edge) {
    const Point along = space.floor[(edge + 1) % count] - space.floor[edge];
    const double length = std::hypot(along.x, along.z);
    return std::pair(-along.z / length, along.x / length);
  };
  Outline inset;
  for (size_t edge = 0; edge < count; ++edge) {
    const size_t before = (edge + count - 1) % count;
    const auto [ax, az] = inward(before);
    const auto [bx, bz] = inward(edge);
    const double turn = ax * bz - az * bx;
    const auto add = [&](double x, double z) {
      inset.push_back(space.floor[edge] +
                      Point{static_cast<Mm>(std::lround(x)), static_cast<Mm>(std::lround(z))});
    };
    // Walls that hardly turn would meet far away, so they are joined by a step.
    constexpr double kSlightTurn = 0.3;
    if (std::abs(turn) < kSlightTurn && ax * bx + az * bz > 0 && by[before] != by[edge]) {
      add(ax * by[before], az * by[before]);
      add(bx * by[edge], bz * by[edge]);
    } else {
      add((by[before] * bz - by[edge] * az) / turn, (by[edge] * ax - by[before] * bx) / turn);
    }
  }
  return inset;
}

Outline UnionOf(std::span<const Outline> parts) {
  ClipperLib::Clipper clipper;
  for (const Outline& part : parts) clipper.AddPath(PathOf(part), ClipperLib::ptSubject, true);
  const std::vector<Outline> pieces = Clip(clipper, ClipperLib::ctUnion);
  return pieces.size() == 1 && IsSimple(pieces[0]) ? pieces[0] : Outline();
}

std::vector<Outline> IntersectionOf(const Outline& a, const Outline& b) {
  if (!BoundsOf(a).Overlaps(BoundsOf(b))) return {};
  ClipperLib::Clipper clipper;
  clipper.AddPath(PathOf(a), ClipperLib::ptSubject, true);
  clipper.AddPath(PathOf(b), ClipperLib::ptClip, true);
  return Clip(clipper, ClipperLib::ctIntersection);
}

bool Overlaps(const Outline& outline, const Pose& frame, const Rect& local) {
  return HasWallIn(outline, frame, local) || IsInside(frame.ToRoom(local.centre()), outline);
}

bool Overlaps(const Space& space, const Pose& frame, const Rect& local) {
  if (!space.is_placed() || !space.bounds.Overlaps(frame.ToRoom(local))) return false;
  return (space.is_box && frame.tilt == 0) || Overlaps(space.floor, frame, local);
}

bool Holds(const Space& space, const Rect& rect) {
  if (!space.bounds.Contains(rect)) return false;
  return space.is_box ||
         (!HasWallIn(space.floor, {}, rect) && IsInside(rect.centre(), space.floor));
}

bool IsOpenGround(const Plan& plan, int storey, const Pose& frame, const Rect& local) {
  const Rect around = frame.ToRoom(local);
  return std::ranges::none_of(plan.spaces, [&](const Space& space) {
    return space.storey == storey && space.bounds.Overlaps(around) && Overlaps(space, frame, local);
  });
}

std::vector<Contact> ContactsOf(const Space& space, const Space& other, Mm least) {
  std::vector<Contact> contacts;
  const Rect near = other.bounds.Grown(kThickestWall + kOutOfLine);
  if (space.storey != other.storey || !space.bounds.Overlaps(near)) return contacts;
  for (const Wall& wall : space.walls) {
    if (!wall.line.Overlaps(near)) continue;
    for (const Wall& facing : other.walls) {
      const Point end = wall.frame.ToLocal(facing.frame.at);
      const Point start = wall.frame.ToLocal(other.floor[(facing.edge + 1) % other.floor.size()]);
      if (start.x >= end.x || std::abs(start.z - end.z) > kOutOfLine) continue;
      const Contact contact{wall.edge, facing.edge, std::max(start.x, 0),
                            std::min(end.x, wall.length), -(start.z + end.z) / 2};
      if (contact.gap >= -kOutOfLine && contact.gap <= kThickestWall + kRounding &&
          contact.end - contact.start >= least) {
        contacts.push_back(contact);
      }
    }
  }
  return contacts;
}

}  // namespace diorama::placer::floor_plan
