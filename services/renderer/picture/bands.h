// The passes of a picture follow each other down it, a band of rows at a time. So what they hand on
// need only be kept for the last few bands, and stays in the processor's cache.
#pragma once

#include <algorithm>

#include "glm/vec2.hpp"
#include "services/renderer/picture/grid.h"

namespace diorama::renderer {

// The pixels that one thread works on at a time. `left` is a multiple of four.
struct Patch {
  static constexpr int kSide = 32;

  int left;
  int top;
  int right;
  int bottom;

  // Calls `work(x, y, count)` for each run of up to four pixels, such that runs that follow each
  // other are near each other: their rays then travel together.
  template <typename Work>
  void ForEachRun(const Work& work) const {
    for (int from = top; from < bottom; from += 16) {
      for (int column = left; column < right; column += 4) {
        const int rows = std::min(16, bottom - from);
        // Down one column of runs, and up the next.
        for (int i = 0; i < rows; ++i) {
          work(column, from + (column % 8 == 0 ? i : rows - 1 - i), std::min(4, right - column));
        }
      }
    }
  }

  // Calls `work(x, y)` for each pixel, in that order.
  template <typename Work>
  void ForEachPixel(const Work& work) const {
    ForEachRun([&](int x, int y, int count) {
      for (int i = 0; i < count; ++i) work(x + i, y);
    });
  }
};

// Calls `passes(pass)` for each band, until the last pass has reached the bottom or the workers are
// stopped. It calls `pass(reach, work)` for each pass in turn, and `work(patch)` may then read what
// the pass before has written up to `reach` rows below the patch.
template <typename Passes>
void ForEachBand(glm::ivec2 size, const Workers& workers, const Passes& passes) {
  const int across = (size.x + Patch::kSide - 1) / Patch::kSide;
  for (int band = 0; !workers.stop.stop_requested(); band += Patch::kSide) {
    int top = band;
    passes([&](int reach, const auto& work) {
      top -= reach;
      const int from = std::max(top, 0);
      const int to = std::min(top + Patch::kSide, size.y);
      ParallelFor(from < to ? across : 0, workers.threads, [&](int i, int) {
        if (workers.stop.stop_requested()) return;
        work(Patch{i * Patch::kSide, from, std::min((i + 1) * Patch::kSide, size.x), to});
      });
    });
    if (top + Patch::kSide >= size.y) return;
  }
}

// A value for each pixel of the last two bands.
template <typename T>
class BandGrid {
 public:
  explicit BandGrid(glm::ivec2 size) : height_(size.y), rows_(size.x, std::min(size.y, kRows)) {}

  bool Has(glm::ivec2 at) const { return rows_.Has(at.x, 0) && at.y >= 0 && at.y < height_; }
  T& operator[](glm::ivec2 at) { return rows_(at.x, at.y & (kRows - 1)); }
  const T& operator[](glm::ivec2 at) const { return rows_(at.x, at.y & (kRows - 1)); }

 private:
  static constexpr int kRows = 2 * Patch::kSide;

  int height_;
  Grid<T> rows_;
};

}  // namespace diorama::renderer
