#include "services/assets/geometry/span_grid.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

namespace diorama::assets {
namespace {

// A surface's edge is found to within a cell.
constexpr float kCellMetres = 0.01F;
constexpr int kMostCellsASide = 160;
constexpr float kSeeThroughAlpha = 0.6F;
// In cells. A face that lies on the line between two cells belongs to both.
constexpr float kSlack = 1e-3F;
constexpr float kFar = std::numeric_limits<float>::infinity();
// So many of a line of eight.
constexpr std::array<uint8_t, 9> kFirstPoints = {0, 1, 3, 7, 0x0f, 0x1f, 0x3f, 0x7f, 0xff};
constexpr std::array<uint8_t, 9> kLastPoints = {0, 0x80, 0xc0, 0xe0, 0xf0, 0xf8, 0xfc, 0xfe, 0xff};

// Its x and z are in cells.
using Triangle = std::array<glm::vec3, 3>;

int CellsAlong(float metres) {
  return std::clamp(static_cast<int>(std::ceil(metres / kCellMetres)), 1, kMostCellsASide);
}

// The first and last of `count` cells that are touched from `low` to `high`, which are over -1.
std::pair<int, int> CellsBetween(float low, float high, int count) {
  return {std::max(static_cast<int>(low - kSlack), 0),
          std::min(static_cast<int>(high + kSlack), count - 1)};
}

// The part of a triangle that is in one row.
class Strip {
 public:
  Strip(const Triangle& triangle, int row) {
    const float near = static_cast<float>(row) - kSlack;
    const float far = static_cast<float>(row + 1) + kSlack;
    for (int i = 0, last = 2; i < 3; last = i++) {
      const glm::vec3 from = triangle[last];
      const glm::vec3 to = triangle[i];
      const auto cut = [&](float z) {
        if ((from.z < z) != (to.z < z)) Add(from + (to - from) * ((z - from.z) / (to.z - from.z)));
      };
      cut(from.z < to.z ? near : far);
      cut(from.z < to.z ? far : near);
      if (to.z >= near && to.z < far) Add(to);
    }
  }

  // None if the first is after the last.
  std::pair<int, int> Columns(int count) const {
    return count_ == 0 ? std::pair(0, -1) : CellsBetween(low_.x, high_.x, count);
  }

  // Gives each of `spans`, which are for Columns(), the heights that it takes up there.
  void Measure(int first, std::span<Span> spans) const {
    const bool is_simple = low_.y == high_.y || spans.size() == 1;
    for (Span& span : spans) {
      span.low = is_simple ? low_.y : high_.y;
      span.high = is_simple ? high_.y : low_.y;
    }
    // The highest and the lowest point of each cell's part are on the outline.
    for (int i = 0, last = count_ - 1; i < count_ && !is_simple; last = i++) {
      glm::vec3 left = corners_[last];
      glm::vec3 right = corners_[i];
      if (left.x > right.x) std::swap(left, right);
      const float slope = right.x > left.x ? (right.y - left.y) / (right.x - left.x) : 0;
      const auto [from, to] = CellsBetween(left.x, right.x, first + static_cast<int>(spans.size()));
      for (int column = from; column <= to; ++column) {
        const float start = static_cast<float>(column) - kSlack;
        const float end = static_cast<float>(column + 1) + kSlack;
        const float one = left.y + slope * (std::clamp(start, left.x, right.x) - left.x);
        const float other = right.y - slope * (right.x - std::clamp(end, left.x, right.x));
        Span& span = spans[column - first];
        span.low = std::min({span.low, one, other});
        span.high = std::max({span.high, one, other});
      }
    }
  }

 private:
  void Add(glm::vec3 corner) {
    corners_[count_++] = corner;
    low_ = {std::min(low_.x, corner.x), std::min(low_.y, corner.y)};
    high_ = {std::max(high_.x, corner.x), std::max(high_.y, corner.y)};
  }

  std::array<glm::vec3, 9> corners_;
  int count_ = 0;
  glm::vec2 low_{kFar};
  glm::vec2 high_{-kFar};
};

struct Face {
  Triangle corners;
  bool see_through = false;
};

// Spans side by side in a row.
struct Run {
  int first_column = 0;
  int count = 0;
};

// A cell has few, and faces come about in order of height.
void InsertByLow(const Span& span, Span* first, Span* end) {
  for (; end != first && end[-1].low > span.low; --end) *end = end[-1];
  *end = span;
}

}  // namespace

// Tells which points of a cell a triangle covers.
class SpanGrid::Shadow {
 public:
  explicit Shadow(const Triangle& triangle) {
    auto [a, b, c] = triangle;
    const float area = (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x);
    edge_on_ = std::abs(area) < kSlack;
    if (area < 0) std::swap(b, c);
    if (!edge_on_) edges_ = {Edge(a, b), Edge(b, c), Edge(c, a)};
  }

  uint64_t Cover(int column, int row) const {
    if (edge_on_) return 0;
    uint64_t cover = kWholeCell;
    for (const Edge& edge : edges_) {
      const float corner = edge.dx * (column - edge.x) + edge.dz * (row - edge.z) + kSlack;
      if (corner + edge.least >= 0) continue;
      cover &= edge.Inside(corner);
    }
    return cover;
  }

 private:
  // A point on an edge, and the unit vector from it to the inside.
  struct Edge {
    Edge() = default;
    Edge(glm::vec3 from, glm::vec3 to)
        : x(from.x), z(from.z), dx(from.z - to.z), dz(to.x - from.x) {
      const float length = std::max(std::sqrt(dx * dx + dz * dz), 1e-12F);
      dx /= length;
      dz /= length;
      least = std::min(dx, 0.0F) + std::min(dz, 0.0F);
      points_a_step = 8 / std::max(std::abs(dx), 1e-6F);
    }

    // The points of a cell whose first corner is `corner` inside. In each line of eight, they are
    // so many from one end.
    uint64_t Inside(float corner) const {
      const float deepest = corner + std::max(dx, 0.0F) + dz / 16;
      const float first = deepest * points_a_step + 0.5F;
      const float step = dz / 8 * points_a_step;
      std::array<int, 8> counts{};
      for (int line = 0; line < 8; ++line) {
        const float points = first + step * static_cast<float>(line);
        counts[line] = static_cast<int>(std::min(8.0F, std::max(0.0F, points)));
      }
      const std::array<uint8_t, 9>& bits = dx > 0 ? kLastPoints : kFirstPoints;
      uint64_t inside = 0;
      for (int line = 0; line < 8; ++line) inside |= uint64_t{bits[counts[line]]} << 8 * line;
      return inside;
    }

    float x = 0, z = 0, dx = 0, dz = 0;
    float least = 0;  // How much less deep than its first corner a cell's shallowest is.
    float points_a_step = 0;
  };

  bool edge_on_ = false;
  std::array<Edge, 3> edges_;
};

SpanGrid::SpanGrid(const Mesh& mesh)
    : box_(BoxAround(mesh)),
      columns_(CellsAlong(box_.size().x)),
      rows_(CellsAlong(box_.size().z)),
      cell_size_(box_.size().x / columns_, box_.size().z / rows_),
      spans_(rows_),
      starts_(rows_ * (columns_ + 1)) {
  std::vector<Face> faces;
  std::vector<std::pair<float, int>> by_height;
  for (const MeshPart& part : mesh.parts) {
    for (size_t first = 0; first < part.indices.size(); first += 3) {
      Triangle& corners = faces.emplace_back().corners;
      faces.back().see_through = part.material.colour.a < kSeeThroughAlpha;
      for (int i = 0; i < 3; ++i) {
        const glm::vec3 point = part.positions[part.indices[first + i]];
        corners[i] = {(point.x - box_.low.x) / cell_size_.x, point.y,
                      (point.z - box_.low.z) / cell_size_.y};
      }
      by_height.emplace_back(std::min({corners[0].y, corners[1].y, corners[2].y}),
                             faces.size() - 1);
    }
  }
  std::ranges::sort(by_height);
  std::vector<std::vector<int>> faces_of_row(rows_);
  shadows_.reserve(faces.size());
  for (const Face& face : faces) shadows_.emplace_back(face.corners);
  for (const auto& [height, index] : by_height) {
    const auto& [a, b, c] = faces[index].corners;
    const auto [first, last] =
        CellsBetween(std::min({a.z, b.z, c.z}), std::max({a.z, b.z, c.z}), rows_);
    for (int row = first; row <= last; ++row) faces_of_row[row].push_back(index);
  }

  // A row at a time, which stays in the processor's cache while it is sorted into cells.
  std::vector<Span> unsorted;
  std::vector<Run> runs;
  std::vector<int> changes(columns_ + 1);  // In the number of spans, from the cell before.
  std::vector<uint32_t> ends(columns_);
  for (int row = 0; row < rows_; ++row) {
    uint32_t* starts = &starts_[row * (columns_ + 1)];
    size_t total = 0;
    runs.clear();
    std::ranges::fill(changes, 0);
    for (const int index : faces_of_row[row]) {
      const Strip strip(faces[index].corners, row);
      const auto [first, last] = strip.Columns(columns_);
      if (first > last) continue;
      const Run run = runs.emplace_back(Run{first, last - first + 1});
      if (unsorted.size() < total + run.count) unsorted.resize(2 * (total + run.count));
      const std::span<Span> spans(&unsorted[total], run.count);
      total += run.count;
      std::ranges::fill(spans, Span{.triangle = static_cast<uint32_t>(index) & 0x7fffffff,
                                    .see_through = faces[index].see_through});
      strip.Measure(first, spans);
      ++changes[first];
      --changes[last + 1];
    }
    for (int column = 0, count = 0; column < columns_; ++column) {
      count += changes[column];
      ends[column] = starts[column];
      starts[column + 1] = starts[column] + count;
    }
    spans_[row].resize(total);
    Span* sorted = spans_[row].data();
    for (const Span* span = unsorted.data(); const auto& [first, count] : runs) {
      for (int column = first; column < first + count; ++column) {
        InsertByLow(*span++, sorted + starts[column], sorted + ends[column]++);
      }
    }
  }
}

SpanGrid::~SpanGrid() = default;

uint64_t SpanGrid::Cover(const Span& span, int column, int row) const {
  return shadows_[span.triangle].Cover(column, row);
}

}  // namespace diorama::assets
