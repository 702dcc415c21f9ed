#include "common/space/cover.h"

#include <utility>

namespace diorama {
namespace {

constexpr Mm kStep = 120;        // The shorter side of a step along a slanted edge.
constexpr int kMostSteps = 400;  // In all. A vast outline gets larger ones.
constexpr size_t kMostCuts = 32;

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

Rect LargestBeside(const Rect& rect, const Rect& obstacle) {
  const auto area = [](const Rect& part) { return part.empty() ? 0 : part.area(); };
  return std::ranges::max(
      {Rect{obstacle.x1, rect.z0, rect.x1, rect.z1}, Rect{rect.x0, obstacle.z1, rect.x1, rect.z1},
       Rect{rect.x0, rect.z0, obstacle.x0, rect.z1}, Rect{rect.x0, rect.z0, rect.x1, obstacle.z0}},
      {}, area);
}

Rect LargestWithout(const Rect& bounds, const std::vector<Rect>& obstacles) {
  std::vector<Rect> within;
  std::vector<Mm> cuts = {bounds.x0, bounds.x1};
  for (const Rect& obstacle : obstacles) {
    if (!obstacle.Overlaps(bounds)) continue;
    within.push_back(Intersection(obstacle, bounds));
    cuts.insert(cuts.end(), {within.back().x0, within.back().x1});
  }
  std::ranges::sort(within, {}, &Rect::z0);
  std::ranges::sort(cuts);
  cuts.erase(std::ranges::unique(cuts).begin(), cuts.end());
  // As many from each end, so that what is symmetrical stays so.
  const size_t stride = cuts.size() / kMostCuts + 1;
  Rect best;
  for (size_t i = 0; i < cuts.size(); i += stride) {
    for (size_t back = 0; i + back + 1 < cuts.size(); back += stride) {
      Rect free{cuts[i], bounds.z0, cuts[cuts.size() - 1 - back], bounds.z0};
      if (int64_t{free.width()} * bounds.depth() <= best.area()) break;
      const auto end_at = [&](Mm z) {
        free.z1 = z;
        if (!free.empty() && free.area() > best.area()) best = free;
      };
      for (const Rect& obstacle : within) {
        if (obstacle.x1 <= free.x0 || obstacle.x0 >= free.x1) continue;
        end_at(obstacle.z0);
        free.z0 = std::max(free.z0, obstacle.z1);
      }
      end_at(bounds.z1);
    }
  }
  return best;
}

}  // namespace diorama
