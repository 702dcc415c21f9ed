#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "absl/types/span.h"

namespace diorama::planner {

using Bits = std::vector<uint64_t>;
using BitsView = absl::Span<const uint64_t>;

constexpr int WordsFor(int bits) { return (bits + 63) / 64; }

inline bool Test(BitsView bits, int bit) { return ((bits[bit >> 6] >> (bit & 63)) & 1) != 0; }
inline void Raise(Bits& bits, int bit) { bits[bit >> 6] |= uint64_t{1} << (bit & 63); }
inline void Lower(Bits& bits, int bit) { bits[bit >> 6] &= ~(uint64_t{1} << (bit & 63)); }

template <typename Visit>
void ForEachBit(uint64_t word, int first, Visit visit) {
  for (; word != 0; word &= word - 1) visit(first + std::countr_zero(word));
}

template <typename Visit>
void ForEachBit(BitsView bits, Visit visit) {
  for (int word = 0; word < std::ssize(bits); ++word) ForEachBit(bits[word], 64 * word, visit);
}

}  // namespace diorama::planner
