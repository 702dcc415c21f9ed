#include "services/assets/geometry/span_grid.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace diorama::assets {
namespace {

// A surface's edge is found to within a cell.
constexpr float kCellMetres = 0.01F;
constexpr int kMostCellsASide = 160;
constexpr float kSeeThroughAlpha = 0.6F;
// In cells. A face that lies on the line between two cells belongs to both.
constexpr float kSlack = 1e-3F;

int CellsAlong(float metres) {
  return std::clamp(static_cast<int>(std::ceil(metres / kCellMetres)), 1, kMostCellsASide);
}

// Tells which points of a cell a triangle covers. Its x and z are in cells.
class Shadow {
 public:
  Shadow(glm::vec3 a, glm::vec3 b, glm::vec3 c) {
    const float area = (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x);
    edge_on_ = std::abs(area) < kSlack;
    if (area < 0) std::swap(b, c);
    edges_ = {Edge(a, b), Edge(b, c), Edge(c, a)};
  }

  uint64_t Cover(int column, int row) const {
    if (edge_on_) return 0;
    uint64_t cover = kWholeCell;
    for (const Edge& edge : edges_) {
      const float corner = edge.dx * (column - edge.x) + edge.dz * (row - edge.z) + kSlack;
      if (corner + std::min(edge.dx, 0.0F) + std::min(edge.dz, 0.0F) >= 0) continue;
      uint64_t inside = 0;
      for (int point = 0; point < 64; ++point) {
        const float x = ((point & 7) + 0.5F) / 8;
        const float z = ((point >> 3) + 0.5F) / 8;
        inside |= static_cast<uint64_t>(corner + edge.dx * x + edge.dz * z >= 0) << point;
      }
      cover &= inside;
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
    }
    float x = 0, z = 0, dx = 0, dz = 0;
  };

  bool edge_on_ = false;
  std::array<Edge, 3> edges_;
};

}  // namespace

// A triangle, cut by up to four lines.
struct SpanGrid::Polygon {
  std::array<glm::vec3, 12> corners;
  int count = 0;

  // The part where `sign` * (coordinate - `limit`) is not negative.
  Polygon Cut(int axis, float limit, float sign) const {
    Polygon kept;
    for (int i = 0, last = count - 1; i < count && kept.count + 2 <= std::ssize(corners);
         last = i++) {
      const float before = sign * (corners[last][axis] - limit);
      const float here = sign * (corners[i][axis] - limit);
      if ((before < 0) != (here < 0)) {
        kept.corners[kept.count++] =
            corners[last] + (corners[i] - corners[last]) * (before / (before - here));
      }
      if (here >= 0) kept.corners[kept.count++] = corners[i];
    }
    return kept;
  }

  Polygon Within(int axis, int cell) const {
    return Cut(axis, cell - kSlack, 1).Cut(axis, cell + 1 + kSlack, -1);
  }

  // The polygon must have a corner.
  std::pair<float, float> Range(int axis) const {
    std::pair range(corners[0][axis], corners[0][axis]);
    for (int i = 1; i < count; ++i) {
      range = {std::min(range.first, corners[i][axis]), std::max(range.second, corners[i][axis])};
    }
    return range;
  }

  std::pair<int, int> Cells(int axis, int limit) const {
    if (count == 0) return {0, -1};
    const auto [low, high] = Range(axis);
    return {std::max(static_cast<int>(std::floor(low - kSlack)), 0),
            std::min(static_cast<int>(std::floor(high + kSlack)), limit - 1)};
  }
};

SpanGrid::SpanGrid(const Mesh& mesh)
    : box_(BoxAround(mesh)),
      columns_(CellsAlong(box_.size().x)),
      rows_(CellsAlong(box_.size().z)),
      cell_size_(box_.size().x / columns_, box_.size().z / rows_),
      cells_(columns_ * rows_) {
  for (const MeshPart& part : mesh.parts) {
    for (size_t first = 0; first < part.indices.size(); first += 3) {
      Polygon triangle{.count = 3};
      for (int i = 0; i < 3; ++i) {
        const glm::vec3 point = part.positions[part.indices[first + i]];
        triangle.corners[i] = {(point.x - box_.low.x) / cell_size_.x, point.y,
                               (point.z - box_.low.z) / cell_size_.y};
      }
      Add(triangle, part.material.colour.a < kSeeThroughAlpha);
    }
  }
  for (std::vector<Span>& spans : cells_) std::ranges::stable_sort(spans, {}, &Span::low);
}

void SpanGrid::Add(const Polygon& triangle, bool see_through) {
  const Shadow shadow(triangle.corners[0], triangle.corners[1], triangle.corners[2]);
  const auto [first_row, last_row] = triangle.Cells(2, rows_);
  for (int row = first_row; row <= last_row; ++row) {
    const Polygon strip = triangle.Within(2, row);
    const auto [first_column, last_column] = strip.Cells(0, columns_);
    for (int column = first_column; column <= last_column; ++column) {
      const Polygon piece = strip.Within(0, column);
      if (piece.count == 0) continue;
      const auto [low, high] = piece.Range(1);
      cells_[row * columns_ + column].push_back(
          {low, high, shadow.Cover(column, row), see_through});
    }
  }
}

}  // namespace diorama::assets
