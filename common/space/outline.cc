#include "common/space/outline.h"

#include <polyclipping/clipper.hpp>

namespace diorama {
namespace {

ClipperLib::Path PathOf(const Outline& outline) {
  ClipperLib::Path path;
  path.reserve(outline.size());
  for (const Point corner : outline) path.emplace_back(corner.x, corner.z);
  return path;
}

double Perimeter(const ClipperLib::Path& path) {
  double length = 0;
  for (size_t i = 0; i < path.size(); ++i) {
    const ClipperLib::IntPoint next = path[(i + 1) % path.size()];
    length += std::hypot(next.X - path[i].X, next.Y - path[i].Y);
  }
  return length;
}

}  // namespace

Outline OutlineOf(std::span<const Rect> floor) {
  ClipperLib::Clipper clipper;
  for (const Rect& part : floor)
    clipper.AddPath(PathOf(OutlineOf(part)), ClipperLib::ptSubject, true);
  ClipperLib::Paths paths;
  clipper.Execute(ClipperLib::ctUnion, paths, ClipperLib::pftNonZero);
  Outline outline;
  for (const ClipperLib::IntPoint corner : paths.at(0)) {
    outline.push_back({static_cast<Mm>(corner.X), static_cast<Mm>(corner.Y)});
  }
  std::ranges::rotate(outline, std::ranges::min_element(outline, {}, [](Point corner) {
                        return std::pair(corner.z, corner.x);
                      }));
  return outline;
}

int64_t SignedArea(const Outline& outline) {
  return std::llround(ClipperLib::Area(PathOf(outline)));
}

bool IsSimple(const Outline& outline) {
  const ClipperLib::Path path = PathOf(outline);
  ClipperLib::Paths pieces;
  ClipperLib::SimplifyPolygon(path, pieces);
  // A wall that doubles back encloses nothing, and is gone from the piece.
  return pieces.size() == 1 && Perimeter(path) - Perimeter(pieces[0]) < 1;
}

bool IsInside(Point point, const Outline& outline) {
  return ClipperLib::PointInPolygon({point.x, point.z}, PathOf(outline)) != 0;
}

}  // namespace diorama
