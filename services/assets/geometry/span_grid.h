#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/mesh/mesh.h"
#include "glm/vec2.hpp"
#include "services/assets/geometry/box.h"

namespace diorama::assets {

// The heights that one triangle takes up within one cell.
struct Span {
  float low = 0;
  float high = 0;
  uint32_t triangle : 31 = 0;
  uint32_t see_through : 1 = 0;
};

inline constexpr uint64_t kWholeCell = ~uint64_t{0};

// A mesh seen from above, as in Recast's heightfield: a grid over its box, with a span in each cell
// that a triangle touches. Columns run along x and rows along z.
class SpanGrid {
 public:
  // The box around `mesh` must have width and depth.
  explicit SpanGrid(const Mesh& mesh);
  ~SpanGrid();

  int columns() const { return columns_; }
  int rows() const { return rows_; }
  const Box& box() const { return box_; }
  glm::vec2 cell_size() const { return cell_size_; }

  // Lowest first.
  std::span<const Span> SpansAt(int column, int row) const {
    const uint32_t* start = &starts_[row * (columns_ + 1) + column];
    return {spans_[row].data() + start[0], start[1] - start[0]};
  }

  // Which of 8 x 8 points in its cell a span covers, seen from above.
  uint64_t Cover(const Span& span, int column, int row) const;

 private:
  class Shadow;

  Box box_;
  int columns_ = 0;
  int rows_ = 0;
  glm::vec2 cell_size_{0.0F};
  std::vector<Shadow> shadows_;           // One for each triangle.
  std::vector<std::vector<Span>> spans_;  // For each row, cell after cell.
  std::vector<uint32_t> starts_;          // For each row, where its cells start, and its end.
};

}  // namespace diorama::assets
