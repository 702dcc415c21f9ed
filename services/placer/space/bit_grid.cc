#include "services/placer/space/bit_grid.h"

#include <algorithm>
#include <bit>

namespace diorama::placer {
namespace {

constexpr uint64_t kAll = ~uint64_t{0};

// Without a POPCNT instruction in the baseline, std::popcount is a call into the runtime.
int CountBits(uint64_t x) {
  x -= (x >> 1) & 0x5555555555555555;
  x = (x & 0x3333333333333333) + ((x >> 2) & 0x3333333333333333);
  return static_cast<int>((((x + (x >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101) >> 56);
}

// Calls visit(index, mask) for each word of a block, until it returns true.
template <typename Visit>
void ForWords(const Cells& block, int words, Visit visit) {
  if (block.column1 < block.column0) return;
  for (int word = block.column0 >> 6; word <= block.column1 >> 6; ++word) {
    uint64_t mask = kAll;
    if (word == block.column0 >> 6) mask &= kAll << (block.column0 & 63);
    if (word == block.column1 >> 6) mask &= kAll >> (63 - (block.column1 & 63));
    for (int row = block.row0; row <= block.row1; ++row) {
      if (visit(row * words + word, mask)) return;
    }
  }
}

// Spreads `seeds` toward the low bit along runs of `open` (Kogge and Stone's prefix steps).
uint64_t SpreadDown(uint64_t seeds, uint64_t open) {
  if (((seeds >> 1) & open & ~seeds) == 0) return seeds;
  for (int shift = 1; shift < 64; shift *= 2) {
    seeds |= open & (seeds >> shift);
    open &= open >> shift;
  }
  return seeds;
}

// Fills each run of `open` that holds a bit of `row`. Upward, an addition's carry does it.
void SpreadAlong(uint64_t* row, const uint64_t* open, int words) {
  uint64_t carry = 0;
  for (int i = 0; i < words; ++i) {
    const uint64_t seeds = row[i] | (carry & open[i]);
    row[i] = (((open[i] + seeds) ^ open[i]) & open[i]) | seeds;
    carry = row[i] >> 63;
  }
  carry = 0;
  for (int i = words - 1; i >= 0; --i) {
    row[i] = SpreadDown(row[i] | (carry & open[i]), open[i]);
    carry = row[i] << 63;
  }
}

// Lets `row` take what its neighbour offers. Returns whether it grew.
bool SpreadAcross(uint64_t* row, const uint64_t* open, int to_neighbour, int words) {
  uint64_t gained = 0;
  uint64_t newly_open = 0;
  for (int i = 0; i < words; ++i) {
    const uint64_t offered = row[i + to_neighbour] & open[i];
    gained |= offered & ~row[i];
    row[i] |= offered;
    newly_open |= open[i] & ~open[i + to_neighbour];
  }
  // The neighbour's runs are full, so only a run that is longer here can have more to fill.
  if (gained != 0 && newly_open != 0) SpreadAlong(row, open, words);
  return gained != 0;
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
  int removed = 0;
  ForWords(block, words_, [&](int i, uint64_t mask) {
    removed += CountBits(bits_[i] & mask);
    bits_[i] &= ~mask;
    return false;
  });
  return removed;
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
  const Cells grid = all();
  const auto is_open = [&](Cell cell) { return grid.Contains(cell) && Has(cell); };
  Cell at{block.column0 - 1, block.row0 - 1};
  bool was_open = is_open(at);
  int changes = 0;
  const auto walk = [&](int steps, int across, int down) {
    for (; steps > 0; --steps) {
      at = {at.column + across, at.row + down};
      const bool open = is_open(at);
      changes += static_cast<int>(open != was_open);
      was_open = open;
    }
  };
  const int width = block.column1 - block.column0 + 2;
  const int height = block.row1 - block.row0 + 2;
  walk(width, 1, 0);
  walk(height, 0, 1);
  walk(width, -1, 0);
  walk(height, 0, -1);
  return changes <= 2;
}

void BitGrid::Copy(const BitGrid& from, const Cells& window) {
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
  int count = 0;
  // Most words equal the one above them.
  uint64_t last = 0;
  int last_count = 0;
  ForWords(window, words_, [&](int i, uint64_t /*mask*/) {
    if (bits_[i] != last) last_count = CountBits(last = bits_[i]);
    count += last_count;
    return false;
  });
  return count;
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
  const auto mine = [&](int row) { return &bits_[row * words_ + first]; };
  const auto theirs = [&](int row) { return &open.bits_[row * words_ + first]; };
  Add({start.column, start.row, start.column, start.row});
  SpreadAlong(mine(start.row), theirs(start.row), words);

  // Sweeps down and up in turn. Only rows that grew in one sweep have news for the next.
  int top = start.row;
  int bottom = start.row;
  for (int sweep = 0, step = 1; top <= bottom; ++sweep, step = -step) {
    const int last_news = step > 0 ? bottom : top;
    int row = (step > 0 ? top : bottom) + step;
    top = sweep == 0 ? start.row : window.row1 + 1;
    bottom = sweep == 0 ? start.row : window.row0 - 1;
    for (; window.row0 <= row && row <= window.row1; row += step) {
      if (SpreadAcross(mine(row), theirs(row), -step * words_, words)) {
        top = std::min(top, row);
        bottom = std::max(bottom, row);
      } else if ((row - last_news) * step > 0) {
        break;
      }
    }
  }
}

}  // namespace diorama::placer
