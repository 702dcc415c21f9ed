#include "services/renderer/shell/region.h"

#include <limits>
#include <numbers>
#include <numeric>
#include <polyclipping/clipper.hpp>

#include "glm/common.hpp"
#include "glm/geometric.hpp"

namespace diorama::renderer {
namespace {

using ClipperLib::IntPoint;
using ClipperLib::Path;
using ClipperLib::Paths;

constexpr double kUnits = 10'000;  // Clipper's, in a metre.
constexpr double kLongestMitre = 4;
constexpr float kHair = 0.0003F;  // Metres.

float Cross(glm::vec2 a, glm::vec2 b) { return a.x * b.y - a.y * b.x; }

Paths PathsOf(const Region& region) {
  Paths paths;
  for (const Ring& ring : region.rings) {
    Path& path = paths.emplace_back();
    for (const glm::vec2 at : ring) {
      path.emplace_back(std::llround(at.x * kUnits), std::llround(at.y * kUnits));
    }
  }
  return paths;
}

glm::vec2 PointAt(IntPoint at) { return glm::dvec2(at.X, at.Y) / kUnits; }

Region RegionOf(const Paths& paths) {
  Region region;
  for (const Path& path : paths) {
    std::ranges::transform(path, std::back_inserter(region.rings.emplace_back()), PointAt);
  }
  return region;
}

template <typename Result>
void Combine(ClipperLib::ClipType operation, const Region& a, const Region& b, Result& result) {
  ClipperLib::Clipper clipper;
  clipper.AddPaths(PathsOf(a), ClipperLib::ptSubject, true);
  clipper.AddPaths(PathsOf(b), ClipperLib::ptClip, true);
  clipper.Execute(operation, result, ClipperLib::pftNonZero);
}

Region Combined(ClipperLib::ClipType operation, const Region& a, const Region& b) {
  Paths paths;
  Combine(operation, a, b, paths);
  return RegionOf(paths);
}

std::vector<Paths> PiecesOf(const Region& region) {
  ClipperLib::PolyTree tree;
  Combine(ClipperLib::ctUnion, region, {}, tree);
  std::vector<Paths> pieces;
  for (const ClipperLib::PolyNode* node = tree.GetFirst(); node; node = node->GetNext()) {
    if (node->IsHole()) continue;
    Paths& piece = pieces.emplace_back(Paths{node->Contour});
    for (const ClipperLib::PolyNode* hole : node->Childs) piece.push_back(hole->Contour);
  }
  return pieces;
}

// Positive where c is left of the line from a to b.
int64_t Turn(IntPoint a, IntPoint b, IntPoint c) {
  return (b.X - a.X) * (c.Y - a.Y) - (b.Y - a.Y) * (c.X - a.X);
}

// Whether a line from the ring's corner to `target` starts inside it and meets no edge.
bool Sees(const Path& ring, size_t corner, IntPoint target) {
  const IntPoint at = ring[corner];
  const IntPoint before = ring[(corner + ring.size() - 1) % ring.size()];
  const IntPoint after = ring[(corner + 1) % ring.size()];
  if (at == target) return true;
  const int lefts = (Turn(before, at, target) > 0 ? 1 : 0) + (Turn(at, after, target) > 0 ? 1 : 0);
  if (lefts < (Turn(before, at, after) > 0 ? 2 : 1)) return false;
  for (size_t i = 0; i < ring.size(); ++i) {
    const IntPoint a = ring[i];
    const IntPoint b = ring[(i + 1) % ring.size()];
    if (a != at && b != at && (Turn(a, b, at) > 0) != (Turn(a, b, target) > 0) &&
        (Turn(at, target, a) > 0) != (Turn(at, target, b) > 0)) {
      return false;
    }
  }
  return true;
}

// One ring, with a slit to each hole: Eberly, "Triangulation by Ear Clipping". Holes are joined
// from the right and rightward, so no slit crosses one that is still to come.
Path Joined(Paths piece) {
  Path ring = std::move(piece.front());
  piece.erase(piece.begin());
  for (Path& hole : piece)
    std::ranges::rotate(hole, std::ranges::max_element(hole, {}, &IntPoint::X));
  std::ranges::stable_sort(piece, {}, [](const Path& hole) { return -hole[0].X; });
  for (Path& hole : piece) {
    const IntPoint tip = hole[0];
    std::vector<size_t> order(ring.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](size_t i) {
      const IntPoint gap(ring[i].X - tip.X, ring[i].Y - tip.Y);
      return std::pair(gap.X <= 0 && ring[i] != tip, gap.X * gap.X + gap.Y * gap.Y);
    });
    const auto seen = std::ranges::find_if(order, [&](size_t i) { return Sees(ring, i, tip); });
    const size_t corner = seen == order.end() ? order[0] : *seen;
    hole.insert(hole.end(), {tip, ring[corner]});
    ring.insert(ring.begin() + static_cast<ptrdiff_t>(corner) + 1, hole.begin(), hole.end());
  }
  return ring;
}

// Returns twice their area.
int64_t ClipEars(Path ring, std::vector<std::array<glm::vec2, 3>>& triangles) {
  int64_t area = 0;
  size_t tried = 0;  // Since the last ear.
  for (size_t i = 0; ring.size() >= 3; i = (i + 1) % ring.size()) {
    const IntPoint a = ring[(i + ring.size() - 1) % ring.size()];
    const IntPoint b = ring[i];
    const IntPoint c = ring[(i + 1) % ring.size()];
    const auto is_within = [&](IntPoint p) {
      return Turn(a, b, p) >= 0 && Turn(b, c, p) >= 0 && Turn(c, a, p) >= 0 && p != a && p != b &&
             p != c;
    };
    const int64_t turn = Turn(a, b, c);
    const bool is_ear = turn > 0 && std::ranges::none_of(ring, is_within);
    // With no ear left, corners that enclose nothing go, and at last any.
    if (!is_ear && ++tried <= (turn == 0 ? 1 : 2) * ring.size()) continue;
    if (is_ear) {
      triangles.push_back({PointAt(a), PointAt(b), PointAt(c)});
      area += turn;
    }
    ring.erase(ring.begin() + static_cast<ptrdiff_t>(i));
    tried = 0;
  }
  return area;
}

}  // namespace

Region Region::Of(const Outline& outline) {
  Ring ring;
  std::ranges::transform(outline, std::back_inserter(ring), InMetres);
  if (SignedArea(outline) < 0) std::ranges::reverse(ring);
  return {{std::move(ring)}};
}

Region Region::Box(glm::vec2 corner, glm::vec2 opposite) {
  const glm::vec2 low = glm::min(corner, opposite);
  const glm::vec2 high = glm::max(corner, opposite);
  return {{Ring{low, {high.x, low.y}, high, {low.x, high.y}}}};
}

Region Region::Ellipse(glm::vec2 centre, glm::vec2 radii, int sides) {
  Ring ring;
  for (int i = 0; i < sides; ++i) {
    const float angle = 2 * std::numbers::pi_v<float> * i / sides;
    ring.push_back(centre + radii * glm::vec2(std::cos(angle), std::sin(angle)));
  }
  return {{std::move(ring)}};
}

Region Region::Strip(glm::vec2 from, glm::vec2 to, float width) {
  const glm::vec2 side = Left(glm::normalize(to - from)) * (width / 2);
  return {{Ring{from - side, to - side, to + side, from + side}}};
}

float Region::Area() const {
  double area = 0;
  for (const Path& path : PathsOf(*this)) area += ClipperLib::Area(path);
  return static_cast<float>(area / (kUnits * kUnits));
}

bool Region::Contains(glm::vec2 point) const {
  int winding = 0;
  for (const Ring& ring : rings) {
    glm::vec2 a = ring.back();
    for (const glm::vec2 b : ring) {
      const bool rises = b.y > point.y;
      if ((a.y > point.y) != rises && (Cross(b - a, point - a) > 0) == rises) {
        winding += rises ? 1 : -1;
      }
      a = b;
    }
  }
  return winding != 0;
}

std::vector<Segment> Region::Edges() const {
  std::vector<Segment> edges;
  for (const Ring& ring : rings) {
    for (size_t i = 0; i < ring.size(); ++i)
      edges.push_back({ring[i], ring[(i + 1) % ring.size()]});
  }
  return edges;
}

Segment Region::Extent() const {
  Segment extent = {glm::vec2(std::numeric_limits<float>::max()),
                    glm::vec2(std::numeric_limits<float>::lowest())};
  for (const Ring& ring : rings) {
    for (const glm::vec2 at : ring) extent = {glm::min(extent[0], at), glm::max(extent[1], at)};
  }
  return extent;
}

void Region::Add(const Region& other) {
  rings.insert(rings.end(), other.rings.begin(), other.rings.end());
}

Region Region::Moved(glm::vec2 by) const {
  Region moved = *this;
  for (Ring& ring : moved.rings) {
    for (glm::vec2& at : ring) at += by;
  }
  return moved;
}

Region Region::Grown(float by) const {
  ClipperLib::ClipperOffset offset(kLongestMitre);
  offset.AddPaths(PathsOf(*this), ClipperLib::jtMiter, ClipperLib::etClosedPolygon);
  Paths paths;
  offset.Execute(paths, by * kUnits);
  // Rounding leaves corners in slanted edges.
  ClipperLib::CleanPolygons(paths, 0.001 * kUnits);
  std::erase_if(paths, [](const Path& path) { return path.size() < 3; });
  return RegionOf(paths);
}

// Andrew's monotone chain.
Region Region::Hull() const {
  Path points;
  for (const Path& path : PathsOf(*this)) points.insert(points.end(), path.begin(), path.end());
  std::ranges::sort(points, {}, [](IntPoint at) { return std::pair(at.X, at.Y); });
  Path hull;
  for (int side = 0; side < 2 && !points.empty(); ++side) {
    const size_t first = hull.size();
    for (const IntPoint at : points) {
      while (hull.size() >= first + 2 && Turn(hull.end()[-2], hull.back(), at) <= 0)
        hull.pop_back();
      hull.push_back(at);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull.size() < 3 ? Region{} : RegionOf(Paths{hull});
}

std::vector<Region> Region::Pieces() const {
  std::vector<Region> pieces;
  for (const Paths& piece : PiecesOf(*this)) pieces.push_back(RegionOf(piece));
  return pieces;
}

std::vector<std::array<glm::vec2, 3>> Region::Triangles() const {
  std::vector<std::array<glm::vec2, 3>> triangles;
  double missed = 0;
  for (Paths& piece : PiecesOf(*this)) {
    for (const Path& ring : piece) missed += 2 * ClipperLib::Area(ring);
    missed -= static_cast<double>(ClipEars(Joined(std::move(piece)), triangles));
  }
  if (std::abs(missed) < kUnits) return triangles;
  // Ear clipping fails where rings touch at a point. A hair smaller, they are apart.
  triangles.clear();
  for (Paths& piece : PiecesOf(Grown(-kHair))) ClipEars(Joined(std::move(piece)), triangles);
  return triangles;
}

std::vector<Segment> Region::Clip(glm::vec2 from, glm::vec2 to) const {
  constexpr float kShortest = 0.0005F;  // Metres.
  const glm::vec2 run = to - from;
  std::vector<float> cuts = {0, 1};
  for (const auto& [a, b] : Edges()) {
    if ((Cross(run, a - from) > 0) == (Cross(run, b - from) > 0)) continue;
    const float share = Cross(a - from, b - a) / Cross(run, b - a);
    if (share > 0 && share < 1) cuts.push_back(share);
  }
  std::ranges::sort(cuts);
  std::vector<Segment> inside;
  for (size_t i = 1; i < cuts.size(); ++i) {
    const glm::vec2 a = from + run * cuts[i - 1];
    const glm::vec2 b = from + run * cuts[i];
    if (glm::distance(a, b) > kShortest && Contains((a + b) / 2.0F)) inside.push_back({a, b});
  }
  return inside;
}

Region operator|(const Region& a, const Region& b) { return Combined(ClipperLib::ctUnion, a, b); }

Region operator&(const Region& a, const Region& b) {
  return Combined(ClipperLib::ctIntersection, a, b);
}

Region operator-(const Region& a, const Region& b) {
  return b.empty() ? a : Combined(ClipperLib::ctDifference, a, b);
}

}  // namespace diorama::renderer
