#include "services/assets/geometry/surfaces.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <utility>

#include "absl/container/flat_hash_map.h"

namespace diorama::assets {
namespace {

// Lengths are metres.

// What counts as level.
struct Firmness {
  float tolerance;         // How far heights may differ within one surface,
  float narrow_tolerance;  // and within a narrow one, which may be just the crest of a curve.
  float sink;              // How far below its highest point things stand.
};
constexpr Firmness kBoard{0.004F, 0.0025F, 0};
constexpr Firmness kCushion{0.02F, 0.0025F, 0.005F};
constexpr float kNarrow = 0.19F;
// A model is taken for soft if that keeps this share of its surfaces' area, and gives a largest one
// of this many times the area.
constexpr float kSoftShare = 0.8F;
constexpr float kSoftGain = 1.5F;
// Kept off every side, so that rounding cannot put a thing over an edge or into a board.
constexpr float kMargin = 0.001F;
// Kept off the headroom: a thing that cannot be lifted a little is wedged, not standing.
constexpr float kLift = 0.011F;
// A mug fits in this much.
constexpr float kLeastSide = 0.09F;
constexpr float kLeastHeadroom = 0.085F + kLift;
// A groove is part of a surface if its bottom is no deeper.
constexpr float kDeepestGroove = 0.02F;
// A rim that is higher makes a hollow of an open surface; a board may have a higher lip.
constexpr float kHighestRim = 0.045F;
constexpr float kHighestLip = 0.12F;
// Anything lower, with the model above it, is a foot.
constexpr float kLowestBoard = 0.03F;
// Scraps that are smaller than this share of the largest surface are left out.
constexpr float kLeastShare = 0.04F;
constexpr int kMostLevels = 48;
constexpr size_t kMostSurfaces = 64;

constexpr float kOpen = std::numeric_limits<float>::infinity();

// A place in one cell where something could stand.
struct Ledge {
  float height = 0;
  float ceiling = kOpen;
  int16_t column = 0;
  int16_t row = 0;
};

struct CellRect {
  int column = 0;
  int row = 0;
  int columns = 0;
  int rows = 0;

  int area() const { return columns * rows; }
};

// The ledges at one height, within the rectangle round them.
class Level {
 public:
  Level(const SpanGrid& grid, std::span<const Ledge> ledges) : left_(std::ssize(ledges)) {
    glm::ivec2 low(grid.columns(), grid.rows());
    glm::ivec2 high(0);
    for (const Ledge& ledge : ledges) {
      low = {std::min<int>(low.x, ledge.column), std::min<int>(low.y, ledge.row)};
      high = {std::max<int>(high.x, ledge.column), std::max<int>(high.y, ledge.row)};
      open_left_ += ledge.ceiling == kOpen ? 1 : 0;
    }
    bounds_ = {low.x, low.y, high.x - low.x + 1, high.y - low.y + 1};
    cells_.resize(bounds_.area());
    for (const Ledge& ledge : ledges) cells_[IndexOf(ledge.column, ledge.row)] = &ledge;
  }

  const CellRect& bounds() const { return bounds_; }
  // No fewer than there are.
  int left() const { return left_; }
  int open_left() const { return open_left_; }

  // From the first column of the bounds. Null where there is none.
  const Ledge* const* Row(int row) const { return &cells_[IndexOf(bounds_.column, row)]; }

  const Ledge& Take(int column, int row) {
    const Ledge& ledge = *std::exchange(cells_[IndexOf(column, row)], nullptr);
    --left_;
    open_left_ -= ledge.ceiling == kOpen ? 1 : 0;
    return ledge;
  }

 private:
  int IndexOf(int column, int row) const {
    return (row - bounds_.row) * bounds_.columns + column - bounds_.column;
  }

  CellRect bounds_;
  std::vector<const Ledge*> cells_;
  int left_;
  int open_left_ = 0;
};

// Ledges of equal height keep their order. Most models have few heights and very many ledges.
std::vector<Ledge> SortedByHeight(const std::vector<Ledge>& ledges) {
  absl::flat_hash_map<float, int> numbers;
  std::vector<std::pair<float, int>> heights;  // Each with its number.
  std::vector<int> places;                     // For each number, how many and then where.
  std::vector<int> number_of(ledges.size());
  for (size_t i = 0; i < ledges.size(); ++i) {
    // Mostly, the cell before had a ledge of this height.
    constexpr size_t kLookBack = 8;
    size_t back = 1;
    while (back <= std::min(i, kLookBack) && ledges[i - back].height != ledges[i].height) ++back;
    if (back <= std::min(i, kLookBack)) {
      ++places[number_of[i] = number_of[i - back]];
      continue;
    }
    const auto [entry, is_new] = numbers.try_emplace(ledges[i].height, heights.size());
    if (is_new) {
      heights.emplace_back(*entry);
      places.push_back(0);
    }
    ++places[number_of[i] = entry->second];
  }
  std::ranges::sort(heights);
  for (int next = 0; const auto& [height, number] : heights) {
    next += std::exchange(places[number], next);
  }
  std::vector<Ledge> sorted(ledges.size());
  for (size_t i = 0; i < ledges.size(); ++i) sorted[places[number_of[i]]++] = ledges[i];
  return sorted;
}

void AddLedges(const SpanGrid& grid, int16_t column, int16_t row, std::vector<Ledge>& ledges) {
  const std::span<const Span> spans = grid.SpansAt(column, row);
  float top = -kOpen;
  for (size_t i = 0; i < spans.size(); ++i) {
    top = std::max(top, spans[i].high);
    const float ceiling = i + 1 < spans.size() ? spans[i + 1].low : kOpen;
    if (ceiling - top < kLeastHeadroom) continue;
    uint64_t cover = 0;
    for (size_t k = i + 1; k-- > 0;) {
      if (cover == kWholeCell || spans[k].low < top - kDeepestGroove) break;
      cover |= grid.Cover(spans[k], column, row);
    }
    if (cover == kWholeCell) ledges.push_back({top, ceiling, column, row});
  }
}

// Lowest first.
std::vector<Ledge> FindLedges(const SpanGrid& grid) {
  std::vector<Ledge> ledges;
  ledges.reserve(static_cast<size_t>(grid.rows()) * grid.columns());
  for (int row = 0; row < grid.rows(); ++row) {
    for (int column = 0; column < grid.columns(); ++column) {
      AddLedges(grid, column, row, ledges);
    }
  }
  if (std::ranges::is_sorted(ledges, {}, &Ledge::height)) return ledges;
  return SortedByHeight(ledges);
}

// The most ledges that lie within `tolerance` of each other.
std::span<const Ledge> FullestLevel(float tolerance, std::span<const Ledge> ledges) {
  std::span<const Ledge> best;
  for (auto first = ledges.begin(); ledges.end() - first > std::ssize(best);) {
    const float height = first->height;
    const auto is_near = [&](const Ledge& other) { return other.height - height <= tolerance; };
    // Only a level that reaches past the size of the best can beat it.
    if (const auto past = first + std::ssize(best); is_near(*past)) {
      best = {first, std::partition_point(past, ledges.end(), is_near)};
    }
    while (first != ledges.end() && first->height == height) ++first;
  }
  return best;
}

// By the largest rectangle under each row's histogram. Empty if none has sides of kLeastSide.
CellRect LargestRect(const SpanGrid& grid, const Level& level, bool only_open) {
  const glm::vec2 least = kLeastSide / grid.cell_size();
  const CellRect& bounds = level.bounds();
  CellRect best;
  if ((only_open ? level.open_left() : level.left()) < least.x * least.y) return best;
  std::vector<int> runs(bounds.columns + 1, 0);
  std::vector<std::pair<int, int>> rising;  // Where each height starts, and that height.
  for (int row = bounds.row; row < bounds.row + bounds.rows; ++row) {
    const Ledge* const* ledges = level.Row(row);
    for (int column = 0; column < bounds.columns; ++column) {
      const Ledge* ledge = ledges[column];
      const bool usable = ledge != nullptr && (!only_open || ledge->ceiling == kOpen);
      runs[column] = usable ? runs[column] + 1 : 0;
    }
    for (int column = 0, before = 0; column <= bounds.columns; before = runs[column++]) {
      if (runs[column] == before) continue;
      int first = column;
      for (; !rising.empty() && rising.back().second >= runs[column]; rising.pop_back()) {
        first = rising.back().first;
        const int rows = rising.back().second;
        const CellRect rect{bounds.column + first, row + 1 - rows, column - first, rows};
        if (rect.area() > best.area() && rect.columns >= least.x && rows >= least.y) best = rect;
      }
      if (runs[column] > 0) rising.emplace_back(first, runs[column]);
    }
  }
  return best;
}

// The open part of a desk is a surface of its own, apart from the part under its hutch.
CellRect NextRect(const SpanGrid& grid, const Level& level) {
  const CellRect any = LargestRect(grid, level, false);
  if (any.area() == 0 || level.open_left() == level.left()) return any;
  const CellRect open = LargestRect(grid, level, true);
  return open.area() * 5 >= any.area() * 2 ? open : any;
}

// Clears `rect` in `level`. Nothing if it is not level enough for its width.
std::optional<Surface> TakeRect(const SpanGrid& grid, const CellRect& rect,
                                const Firmness& firmness, Level& level) {
  float lowest = kOpen;
  float height = 0;
  float ceiling = kOpen;
  for (int row = rect.row; row < rect.row + rect.rows; ++row) {
    for (int column = rect.column; column < rect.column + rect.columns; ++column) {
      const Ledge* ledge = &level.Take(column, row);
      lowest = std::min(lowest, ledge->height);
      height = std::max(height, ledge->height);
      ceiling = std::min(ceiling, ledge->ceiling);
    }
  }
  const glm::vec2 cell = grid.cell_size();
  const bool is_narrow = std::min(rect.columns * cell.x, rect.rows * cell.y) < kNarrow;
  if (is_narrow && height - lowest > firmness.narrow_tolerance) return std::nullopt;
  height = std::max(height - firmness.sink, lowest);
  return Surface{.height = height,
                 .x = grid.box().low.x + (rect.column + rect.columns / 2.0F) * cell.x,
                 .z = grid.box().low.z + (rect.row + rect.rows / 2.0F) * cell.y,
                 .width = rect.columns * cell.x - 2 * kMargin,
                 .depth = rect.rows * cell.y - 2 * kMargin,
                 .headroom = ceiling == kOpen ? 0 : ceiling - height - kLift};
}

// Whether most level lines at `height` get from `rect` out of the model, going by `step`.
bool LooksOut(const SpanGrid& grid, const CellRect& rect, float height, glm::ivec2 step) {
  const auto blocks = [&](const Span& span) {
    return !span.see_through && span.low <= height && height <= span.high;
  };
  const int lines = step.x == 0 ? rect.columns : rect.rows;
  int blocked = 0;
  for (int line = 0; line < lines; ++line) {
    glm::ivec2 at(rect.column + (step.x == 0 ? line : 0), rect.row + (step.x == 0 ? 0 : line));
    // Nothing is in the way over the rectangle itself.
    at += glm::ivec2(step.x > 0 ? rect.columns : step.x, step.y > 0 ? rect.rows : step.y);
    for (; at.x >= 0 && at.x < grid.columns() && at.y >= 0 && at.y < grid.rows(); at += step) {
      if (std::ranges::none_of(grid.SpansAt(at.x, at.y), blocks)) continue;
      ++blocked;
      break;
    }
  }
  return blocked * 2 < lines;
}

bool IsInView(const SpanGrid& grid, const CellRect& rect, const Surface& surface) {
  if (surface.headroom > 0) {
    const float eye = surface.height + std::min(surface.headroom * 0.6F, kHighestLip);
    return surface.height >= kLowestBoard && LooksOut(grid, rect, eye, {0, 1});
  }
  const auto looks_out = [&](glm::ivec2 step) {
    return LooksOut(grid, rect, surface.height + kHighestRim, step);
  };
  return looks_out({0, 1}) || looks_out({0, -1}) || looks_out({1, 0}) || looks_out({-1, 0});
}

std::vector<Surface> SurfacesWithin(const Firmness& firmness, const SpanGrid& grid,
                                    std::vector<Ledge> ledges) {
  const float least_cells = kLeastSide * kLeastSide / (grid.cell_size().x * grid.cell_size().y);
  std::vector<Surface> surfaces;
  for (int i = 0; i < kMostLevels; ++i) {
    const std::span<const Ledge> fullest = FullestLevel(firmness.tolerance, ledges);
    if (fullest.size() < least_cells) break;
    Level level(grid, fullest);
    for (CellRect rect = NextRect(grid, level); rect.area() > 0; rect = NextRect(grid, level)) {
      const std::optional<Surface> surface = TakeRect(grid, rect, firmness, level);
      if (surface && IsInView(grid, rect, *surface)) surfaces.push_back(*surface);
    }
    const auto first = ledges.begin() + (fullest.data() - ledges.data());
    ledges.erase(first, first + std::ssize(fullest));
  }
  return surfaces;
}

float Area(const Surface& surface) { return surface.width * surface.depth; }

float TotalArea(const std::vector<Surface>& surfaces) {
  float total = 0;
  for (const Surface& surface : surfaces) total += Area(surface);
  return total;
}

float LargestArea(const std::vector<Surface>& surfaces) {
  return surfaces.empty() ? 0 : Area(std::ranges::max(surfaces, {}, Area));
}

// Large, broad, open and near the height of a hand.
float Handiness(const Surface& surface) {
  constexpr float kHandHeight = 1.0F;
  constexpr float kEyeHeight = 1.6F;
  const float openness = surface.headroom > 0 ? 0.5F : 1.0F;
  const float reach = surface.height > kEyeHeight ? 0.2F : 1.0F;
  const float breadth = std::min({surface.width, surface.depth, 2 * kNarrow});
  return Area(surface) * breadth * breadth * openness * reach /
         (1 + std::abs(surface.height - kHandHeight));
}

}  // namespace

bool MayHaveSurfaces(const Mesh& mesh) {
  const glm::vec3 size = BoxAround(mesh).size();
  return size.x >= kLeastSide && size.z >= kLeastSide;
}

std::vector<Surface> FindSurfaces(const Mesh& mesh) {
  return MayHaveSurfaces(mesh) ? FindSurfaces(SpanGrid(mesh)) : std::vector<Surface>();
}

std::vector<Surface> FindSurfaces(const SpanGrid& grid) {
  const std::vector<Ledge> ledges = FindLedges(grid);
  std::vector<Surface> surfaces = SurfacesWithin(kBoard, grid, ledges);
  const float to_beat = kSoftGain * LargestArea(surfaces);
  const float cell_area = grid.cell_size().x * grid.cell_size().y;
  if (FullestLevel(kCushion.tolerance, ledges).size() * cell_area > to_beat) {
    std::vector<Surface> soft = SurfacesWithin(kCushion, grid, ledges);
    if (TotalArea(soft) > kSoftShare * TotalArea(surfaces) && LargestArea(soft) > to_beat) {
      surfaces = std::move(soft);
    }
  }
  const float largest = LargestArea(surfaces);
  std::erase_if(surfaces, [&](const Surface& one) { return Area(one) < kLeastShare * largest; });
  std::ranges::stable_sort(surfaces, std::greater(), Handiness);
  surfaces.resize(std::min(surfaces.size(), kMostSurfaces));
  return surfaces;
}

std::optional<Surface> FindInnerFloor(const Mesh& mesh, float share) {
  if (share <= 0) return std::nullopt;
  const glm::vec3 size = BoxAround(mesh).size();
  // Off the very middle, where a lathe's triangles meet.
  const glm::vec2 at = glm::vec2(size.x, size.z) * glm::vec2(0.013F, 0.007F);
  const auto side = [&](glm::vec3 from, glm::vec3 to) {
    return (to.z - from.z) * (at.x - from.x) - (to.x - from.x) * (at.y - from.z);
  };
  float height = -1;
  bool is_level = false;
  for (const MeshPart& part : mesh.parts) {
    for (size_t first = 0; first < part.indices.size(); first += 3) {
      const auto [a, b, c] = CornersOf(part.positions, part, first);
      const auto [low, high] = std::minmax({a.y, b.y, c.y});
      if (side(a, b) > 0 && side(b, c) > 0 && side(c, a) > 0 && high > height) {
        height = high;
        is_level = high - low < kBoard.narrow_tolerance;
      }
    }
  }
  if (!is_level) return std::nullopt;
  return Surface{.height = height, .width = size.x * share, .depth = size.z * share};
}

}  // namespace diorama::assets
