#include "common/space/cover.h"

#include <utility>

namespace diorama {
namespace {

constexpr Mm kStep = 120;        // The shorter side of a step along a slanted edge.
constexpr int kMostSteps = 400;  // In all. A vast outline gets larger ones.

std::vector<Mm> CutsOf(const Outline& outline) {
  const auto edge = [&](size_t i) {
    return Rect::Between(outline[i], outline[(i + 1) % outline.size()]);
  };
  const auto slant = [](const Rect& r) { return std::min(r.width(), r.depth()); };
  int64_t total = 0;
  for (size_t i = 0; i < outline.size(); ++i) total += slant(edge(i));
  const int64_t step = std::max<int64_t>(kStep, total / kMostSteps);
  std::vector<Mm> cuts;
  for (size_t i = 0; i < outline.size(); ++i) {
    cuts.push_back(outline[i].x);
    const Rect r = edge(i);
    const int64_t steps = (slant(r) + step - 1) / step;
    for (int64_t n = 1; n < steps; ++n)
      cuts.push_back(r.x0 + static_cast<Mm>(r.width() * n / steps));
  }
  return cuts;
}

// Cuts it into strips; in each, the edges that cross it alternate between entering and leaving.
// With `bounds`, those count as two more edges, which turns the outline inside out.
std::vector<Rect> Cover(const Outline& outline, const Rect* bounds) {
  std::vector<Mm> cuts = CutsOf(outline);
  if (bounds != nullptr) cuts.insert(cuts.end(), {bounds->x0, bounds->x1});
  std::ranges::sort(cuts);
  std::vector<Rect> cover;
  std::vector<std::pair<double, double>> crossings;  // The z at each side of the strip.
  for (size_t i = 0; i + 1 < cuts.size(); ++i) {
    const Mm from = cuts[i];
    const Mm to = cuts[i + 1];
    if (from == to) continue;
    crossings.clear();
    if (bounds != nullptr) crossings = {{bounds->z0, bounds->z0}, {bounds->z1, bounds->z1}};
    for (size_t j = 0; j < outline.size(); ++j) {
      const Point a = outline[j];
      const Point b = outline[(j + 1) % outline.size()];
      if (std::min(a.x, b.x) > from || std::max(a.x, b.x) < to) continue;
      const auto z_at = [&](Mm x) { return a.z + 1.0 * (b.z - a.z) * (x - a.x) / (b.x - a.x); };
      crossings.emplace_back(z_at(from), z_at(to));
    }
    std::ranges::sort(crossings, {}, [](const auto& z) { return z.first + z.second; });
    for (size_t j = 0; j + 1 < crossings.size(); j += 2) {
      const double low = std::min(crossings[j].first, crossings[j].second);
      const double high = std::max(crossings[j + 1].first, crossings[j + 1].second);
      const Rect part{from, static_cast<Mm>(std::floor(low)), to, static_cast<Mm>(std::ceil(high))};
      if (!part.empty()) cover.push_back(part);
    }
  }
  return cover;
}

}  // namespace

std::vector<Rect> CoverInside(const Outline& outline) { return Cover(outline, nullptr); }

std::vector<Rect> CoverOutside(const Outline& outline, const Rect& bounds) {
  return Cover(outline, &bounds);
}

}  // namespace diorama
