#include "services/placer/space/bit_grid.h"

#include <algorithm>
#include <bit>
#include <type_traits>
#include <utility>

namespace diorama::placer {
namespace {

constexpr uint64_t kAll = ~uint64_t{0};

// Without a POPCNT instruction in the baseline, std::popcount is a call into the runtime.
int CountBits(uint64_t x) {
  x -= (x >> 1) & 0x5555555555555555;
  x = (x & 0x3333333333333333) + ((x >> 2) & 0x3333333333333333);
  return static_cast<int>((((x + (x >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101) >> 56);
}

// Most words equal the one above them, which saves counting their bits again.
struct BitCounter {
  void Add(uint64_t word) {
    if (word != last) last_count = CountBits(last = word);
    total += last_count;
  }

  int total = 0;
  uint64_t last = 0;
  int last_count = 0;
};

// Calls visit(index, mask) for each word of a block, until it returns true.
template <typename Visit>
void ForWords(const Cells& block, int words, Visit visit) {
  if (block.column1 < block.column0) return;
  for (int word = block.column0 >> 6; word <= block.column1 >> 6; ++word) {
    uint64_t mask = kAll;
    if (word == block.column0 >> 6) mask &= kAll << (block.column0 & 63);
    if (word == block.column1 >> 6) mask &= kAll >> (63 - (block.column1 & 63));
    for (int row = block.row0, i = row * words + word; row <= block.row1; ++row, i += words) {
      if (visit(i, mask)) return;
    }
  }
}

// Spreads `seeds` toward the low bit along runs of `open` (Kogge and Stone's prefix steps).
uint64_t SpreadDown(uint64_t seeds, uint64_t open) {
  if (((seeds >> 1) & open & ~seeds) == 0) return seeds;
#pragma GCC unroll 6
  for (int shift = 1; shift < 64; shift *= 2) {
    seeds |= open & (seeds >> shift);
    open &= open >> shift;
  }
  return seeds;
}

// Fills each run of `open` that holds a bit of `row`. Upward, an addition's carry does it.
template <typename Words>
void SpreadAlong(uint64_t* row, const uint64_t* open, Words width) {
  const int words = width;
  uint64_t carry = 0;
#pragma GCC unroll 4
  for (int i = 0; i < words; ++i) {
    const uint64_t seeds = row[i] | (carry & open[i]);
    row[i] = (((open[i] + seeds) ^ open[i]) & open[i]) | seeds;
    carry = row[i] >> 63;
  }
  carry = 0;
#pragma GCC unroll 4
  for (int i = words - 1; i >= 0; --i) {
    row[i] = SpreadDown(row[i] | (carry & open[i]), open[i]);
    carry = row[i] << 63;
  }
}

// Lets `row` take what its neighbour offers. Returns whether it grew.
template <typename Words>
bool SpreadAcross(uint64_t* row, const uint64_t* open, int to_neighbour, Words width) {
  const int words = width;
  uint64_t gained = 0;
  uint64_t newly_open = 0;
#pragma GCC unroll 4
  for (int i = 0; i < words; ++i) {
    const uint64_t offered = row[i + to_neighbour] & open[i];
    gained |= offered & ~row[i];
    row[i] |= offered;
    newly_open |= open[i] & ~open[i + to_neighbour];
  }
  // The neighbour's runs are full, so only a run that is longer here can have more to fill.
  if (gained != 0 && newly_open != 0) SpreadAlong(row, open, width);
  return gained != 0;
}

// `bits` and `open` point at the window's first word in row 0, and their rows are `stride` apart.
// `words` is an int, or a constant that lets the loops be unrolled.
template <typename Words>
void FloodRows(uint64_t* bits, const uint64_t* open, int stride, int start, const Cells& window,
               Words words) {
  const auto at = [&](int row) { return ptrdiff_t{row} * stride; };
  SpreadAlong(bits + at(start), open + at(start), words);
  // Sweeps down and up in turn. Only rows that grew in one sweep have news for the next.
  int top = start;
  int bottom = start;
  for (int sweep = 0, step = 1; top <= bottom; ++sweep, step = -step) {
    const int last_news = step > 0 ? bottom : top;
    const int end = step > 0 ? window.row1 + 1 : window.row0 - 1;
    int row = (step > 0 ? top : bottom) + step;
    top = sweep == 0 ? start : window.row1 + 1;
    bottom = sweep == 0 ? start : window.row0 - 1;
    for (; row != end; row += step) {
      if (SpreadAcross(bits + at(row), open + at(row), -step * stride, words)) {
        top = std::min(top, row);
        bottom = std::max(bottom, row);
      } else if ((row - last_news) * step > 0) {
        break;
      }
    }
  }
}

}  // namespace

void BitGrid::Reset(int columns, int rows) {
  words_ = (columns + 63) / 64;
  rows_ = rows;
  bits_.assign(static_cast<size_t>(words_) * rows_, 0);
}

void BitGrid::Add(const Cells& block) {
  ForWords(block, words_, [&](int i, uint64_t mask) {
    bits_[i] |= mask;
    return false;
  });
}

int BitGrid::Remove(const Cells& block) {
  BitCounter removed;
  ForWords(block, words_, [&](int i, uint64_t mask) {
    removed.Add(bits_[i] & mask);
    bits_[i] &= ~mask;
    return false;
  });
  return removed.total;
}

std::optional<Cell> BitGrid::Find(const Cells& block) const {
  std::optional<Cell> found;
  ForWords(block, words_, [&](int i, uint64_t mask) {
    if ((bits_[i] & mask) == 0) return false;
    found = Cell{(i % words_) * 64 + std::countr_zero(bits_[i] & mask), i / words_};
    return true;
  });
  return found;
}

bool BitGrid::CanBypass(const Cells& block) const {
  const Cells ring{block.column0 - 1, block.row0 - 1, block.column1 + 1, block.row1 + 1};
  return ChangesAlongRow(ring.row0, ring.column0, ring.column1) +
             ChangesAlongRow(ring.row1, ring.column0, ring.column1) +
             ChangesAlongColumn(ring.column0, ring.row0, ring.row1) +
             ChangesAlongColumn(ring.column1, ring.row0, ring.row1) <=
         2;
}

int BitGrid::ChangesAlongRow(int row, int first, int last) const {
  if (row < 0 || row >= rows_) return 0;
  const uint64_t* words = &bits_[row * words_];
  // Each cell after the first is compared with the one before it.
  int changes = static_cast<int>(last == words_ * 64 && Has({last - 1, row}));
  ForWords({first + 1, 0, std::min(last, words_ * 64 - 1), 0}, 0, [&](int i, uint64_t mask) {
    const uint64_t before = words[i] << 1 | (i > 0 ? words[i - 1] >> 63 : 0);
    changes += CountBits((words[i] ^ before) & mask);
    return false;
  });
  return changes;
}

int BitGrid::ChangesAlongColumn(int column, int first, int last) const {
  if (column < 0 || column >= words_ * 64) return 0;
  uint64_t was_in = first >= 0 && Has({column, first}) ? 1 : 0;
  uint64_t changes = 0;
  const int end = std::min(last + 1, rows_) * words_;
  for (int i = (first + 1) * words_ + (column >> 6); i < end; i += words_) {
    const uint64_t is_in = (bits_[i] >> (column & 63)) & 1;
    changes += is_in ^ std::exchange(was_in, is_in);
  }
  return static_cast<int>(changes + (last == rows_ ? was_in : 0));
}

void BitGrid::Copy(const BitGrid& from, const Cells& window) {
  if (window.column0 == 0 && window.column1 == all().column1 && window.row0 <= window.row1) {
    const ptrdiff_t first = ptrdiff_t{window.row0} * words_;
    std::copy_n(from.bits_.begin() + first, (window.row1 - window.row0 + 1) * words_,
                bits_.begin() + first);
    return;
  }
  ForWords(window, words_, [&](int i, uint64_t /*mask*/) {
    bits_[i] = from.bits_[i];
    return false;
  });
}

void BitGrid::Subtract(const BitGrid& other, const Cells& window) {
  ForWords(window, words_, [&](int i, uint64_t /*mask*/) {
    bits_[i] &= ~other.bits_[i];
    return false;
  });
}

int BitGrid::Count(const Cells& window) const {
  BitCounter count;
  ForWords(window, words_, [&](int i, uint64_t /*mask*/) {
    count.Add(bits_[i]);
    return false;
  });
  return count.total;
}

bool BitGrid::TouchesBorder(const Cells& w) const {
  return Find({w.column0, w.row0, w.column1, w.row0}) ||
         Find({w.column0, w.row1, w.column1, w.row1}) ||
         Find({w.column0, w.row0, w.column0, w.row1}) ||
         Find({w.column1, w.row0, w.column1, w.row1});
}

void BitGrid::Flood(const BitGrid& open, Cell start, const Cells& window) {
  ForWords(window, words_, [&](int i, uint64_t /*mask*/) {
    bits_[i] = 0;
    return false;
  });
  const int first = window.column0 >> 6;
  const int words = (window.column1 >> 6) - first + 1;
  Add({start.column, start.row, start.column, start.row});
  const auto flood = [&](auto width) {
    FloodRows(&bits_[first], &open.bits_[first], words_, start.row, window, width);
  };
  if (words == 1) return flood(std::integral_constant<int, 1>());
  if (words == 2) return flood(std::integral_constant<int, 2>());
  if (words == 3) return flood(std::integral_constant<int, 3>());
  if (words == 4) return flood(std::integral_constant<int, 4>());
  flood(words);
}

}  // namespace diorama::placer
