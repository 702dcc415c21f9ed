#include "services/assets/geometry/free_space.h"

#include <algorithm>
#include <limits>

#include "glm/common.hpp"
#include "services/assets/geometry/span_grid.h"

namespace diorama::assets {
namespace {

// Lengths are metres.

constexpr float kOpen = std::numeric_limits<float>::infinity();
constexpr float kLowestTop = 0.4F;
constexpr float kHighestTop = 1.25F;
// A seat needs so much height, or this share of a lower table's.
constexpr float kSeatRoom = 0.56F;
constexpr float kSeatShare = 0.72F;
constexpr float kNarrowestHollow = 0.3F;
constexpr float kShallowest = 0.08F;
constexpr float kDeepestTuck = 0.35F;  // More depth than this is not worth any width.
constexpr int kHollowsASide = 3;       // A long table has legs along its sides.
constexpr float kPlay = 0.004F;        // Kept under a top.

constexpr float kNarrowestSeat = 0.25F;
constexpr float kWidestSeat = 0.85F;
constexpr float kLowestBack = 0.45F;
constexpr float kHighestBack = 1.5F;
constexpr float kSeatOfBack = 0.66F;  // A small chair's seat is lower than this share of it.
constexpr float kArmRoom = 0.7F;
constexpr float kBarSeatRoom = 0.86F;

// The grid as seen from one of its sides: lines of cells that run inward.
class Approach {
 public:
  Approach(const SpanGrid& grid, int side) : grid_(grid), axis_(side % 2), is_high_(side >= 2) {}

  int lines() const { return axis_ == 0 ? grid_.rows() : grid_.columns(); }
  int length() const { return axis_ == 0 ? grid_.columns() : grid_.rows(); }
  float line_width() const { return grid_.cell_size()[1 - axis_]; }
  float step() const { return grid_.cell_size()[axis_]; }

  glm::ivec2 CellAt(int line, int in) const {
    const int along = is_high_ ? length() - 1 - in : in;
    return axis_ == 0 ? glm::ivec2(along, line) : glm::ivec2(line, along);
  }
  float CeilingAt(int line, int in) const {
    const glm::ivec2 cell = CellAt(line, in);
    const std::span<const Span> spans = grid_.SpansAt(cell.x, cell.y);
    return spans.empty() ? kOpen : spans.front().low;
  }

 private:
  const SpanGrid& grid_;
  int axis_;
  bool is_high_;
};

struct Opening {
  int first = 0;  // Lines.
  int last = 0;
  int depth = 0;  // Cells.
};

// `runs` says how far in each line is free. The result has no depth if nothing is large enough.
Opening WidestOpening(const Approach& from, const std::vector<int>& runs) {
  Opening best;
  float most = 0;
  for (int first = 0; first < from.lines(); ++first) {
    // A line that is no deeper than the one before starts nothing larger than that one did.
    if (first > 0 && runs[first] <= runs[first - 1]) continue;
    int depth = from.length();
    for (int last = first; last < from.lines(); ++last) {
      depth = std::min(depth, runs[last]);
      if (depth * from.step() < kShallowest) break;
      const float width = (last - first + 1) * from.line_width();
      const float area = width * std::min(depth * from.step(), kDeepestTuck);
      if (width < kNarrowestHollow || area <= most) continue;
      most = area;
      best = {first, last, depth};
    }
  }
  return best;
}

void AddHollows(const SpanGrid& grid, int side, float least_headroom, std::vector<Surface>& found) {
  const Approach from(grid, side);
  std::vector<int> runs(from.lines());
  for (int line = 0; line < from.lines(); ++line) {
    int& run = runs[line];
    while (run < from.length() && from.CeilingAt(line, run) >= least_headroom) ++run;
  }
  for (int i = 0; i < kHollowsASide; ++i) {
    const Opening opening = WidestOpening(from, runs);
    if (opening.depth == 0) return;
    float ceiling = kOpen;
    for (int line = opening.first; line <= opening.last; ++line) {
      runs[line] = 0;
      for (int in = 0; in < opening.depth; ++in) {
        ceiling = std::min(ceiling, from.CeilingAt(line, in));
      }
    }
    const glm::vec2 corner(from.CellAt(opening.first, 0));
    const glm::vec2 opposite(from.CellAt(opening.last, opening.depth - 1));
    const glm::vec2 centre = (corner + opposite + 1.0F) / 2.0F * grid.cell_size();
    const glm::vec2 size = (glm::abs(corner - opposite) + 1.0F) * grid.cell_size();
    const Surface hollow{.x = grid.box().low.x + centre.x,
                         .z = grid.box().low.z + centre.y,
                         .width = size.x,
                         .depth = size.y,
                         .headroom = std::min(ceiling, grid.box().high.y) - kPlay};
    // One that goes right through is found from both sides.
    const auto is_same = [&](const Surface& other) {
      return other.x == hollow.x && other.z == hollow.z && other.width == hollow.width;
    };
    if (std::ranges::none_of(found, is_same)) found.push_back(hollow);
  }
}

void AddSteps(const SpanGrid& grid, std::vector<Surface>& found) {
  const Box& box = grid.box();
  const auto top_of = [&](int row) {
    float top = 0;
    for (int column = 0; column < grid.columns(); ++column) {
      for (const Span& span : grid.SpansAt(column, row)) top = std::max(top, span.high);
    }
    return top;
  };
  int rows = 0;
  float height = 0;
  float stated = 0;
  for (const float limit :
       {std::min(kSeatRoom, kSeatOfBack * box.high.y), kArmRoom, kBarSeatRoom}) {
    for (; rows < grid.rows(); ++rows) {
      const float top = top_of(grid.rows() - 1 - rows);
      if (top > limit) break;
      height = std::max(height, top);
    }
    const float depth = rows * grid.cell_size().y;
    if (rows == grid.rows() || depth < stated + kShallowest) continue;
    found.push_back({.height = height, .z = box.high.z - depth / 2, .depth = depth});
    stated = depth;
  }
}

}  // namespace

std::vector<Surface> FindFreeSpace(const SpanGrid& grid, const std::vector<Surface>& surfaces) {
  const glm::vec3 size = grid.box().size();
  const float top = surfaces.empty() ? 0 : surfaces.front().height;
  const bool may_be_table = top >= kLowestTop && top <= kHighestTop;
  const bool may_be_seat = std::min(size.x, size.z) >= kNarrowestSeat &&
                           std::max(size.x, size.z) <= kWidestSeat && size.y >= kLowestBack &&
                           size.y <= kHighestBack;
  std::vector<Surface> found;
  for (int side = 0; side < 4 && may_be_table; ++side) {
    AddHollows(grid, side, std::min(kSeatRoom, kSeatShare * top), found);
  }
  if (may_be_seat) AddSteps(grid, found);
  return found;
}

}  // namespace diorama::assets
