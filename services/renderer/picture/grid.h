#pragma once

#include <cstddef>
#include <stop_token>
#include <vector>

#include "common/parallel.h"

namespace diorama::renderer {

// A value for each pixel.
template <typename T>
class Grid {
 public:
  Grid(int width, int height)
      : width_(width), height_(height), values_(static_cast<size_t>(width) * height) {}

  int width() const { return width_; }
  int height() const { return height_; }
  bool Has(int x, int y) const { return x >= 0 && y >= 0 && x < width_ && y < height_; }

  T& operator()(int x, int y) { return values_[static_cast<size_t>(y) * width_ + x]; }
  const T& operator()(int x, int y) const { return values_[static_cast<size_t>(y) * width_ + x]; }

 private:
  int width_;
  int height_;
  std::vector<T> values_;
};

// Who does the work. Each pass writes only its own pixel and reads only earlier passes, so the
// number of threads changes nothing.
struct Workers {
  int threads = 1;
  std::stop_token stop;

  // Calls `work(x, y)` for each pixel of `grid`. Once stopped, it leaves the rest as they are.
  template <typename T, typename Work>
  void ForEachPixel(const Grid<T>& grid, const Work& work) const {
    ParallelFor(grid.height(), threads, [&](int y, int) {
      if (stop.stop_requested()) return;
      for (int x = 0; x < grid.width(); ++x) work(x, y);
    });
  }
};

}  // namespace diorama::renderer
