#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "common/space/geometry.h"

namespace diorama::placer {

struct Cell {
  int column = 0;
  int row = 0;
};

// A block of cells, both ends included. It is empty if an end precedes its start.
struct Cells {
  int column0, row0, column1, row1;

  // Those of a grid whose centres lie in `rect`.
  static Cells In(const Rect& rect, Mm cell, int columns, int rows) {
    const auto first = [&](Mm low) { return std::max(low + cell / 2 - 1, 0) / cell; };
    const auto last = [&](Mm high) { return std::max(high + cell / 2, 0) / cell - 1; };
    return {first(rect.x0), first(rect.z0), std::min(last(rect.x1), columns - 1),
            std::min(last(rect.z1), rows - 1)};
  }

  bool Contains(Cell c) const {
    return column0 <= c.column && c.column <= column1 && row0 <= c.row && c.row <= row1;
  }
};

// A set of cells, worked on 64 at a time. Blocks must lie inside it; two grids in one call must be
// of one size.
class BitGrid {
 public:
  // Sizes it and empties it.
  void Reset(int columns, int rows);

  Cells all() const { return {0, 0, words_ * 64 - 1, rows_ - 1}; }

  bool Has(Cell c) const {
    return (bits_[c.row * words_ + (c.column >> 6)] >> (c.column & 63)) & 1;
  }

  void Add(const Cells& block);
  int Remove(const Cells& block);  // Returns how many were in it.
  std::optional<Cell> Find(const Cells& block) const;

  // Whether the cells of the set that surround `block` are one unbroken arc, or none. Any path
  // through the block can then go round it.
  bool CanBypass(const Cells& block) const;

  // These work on whole words, so `window` must come from WholeWords.
  static Cells WholeWords(const Cells& b) {
    return {b.column0 & ~63, b.row0, b.column1 | 63, b.row1};
  }
  void Copy(const BitGrid& from, const Cells& window);
  void Subtract(const BitGrid& other, const Cells& window);
  int Count(const Cells& window) const;
  bool TouchesBorder(const Cells& window) const;

  // Within `window`, becomes the cells of `open` that are joined to `start` by their sides.
  void Flood(const BitGrid& open, Cell start, const Cells& window);

 private:
  // How often a line of cells enters or leaves the set. It may end one cell outside the grid.
  int ChangesAlongRow(int row, int first, int last) const;
  int ChangesAlongColumn(int column, int first, int last) const;

  int words_ = 0;  // In a row.
  int rows_ = 0;
  std::vector<uint64_t> bits_;
};

}  // namespace diorama::placer
