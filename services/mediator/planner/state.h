#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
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

inline void SortDistinct(auto& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

// An index into Task::facts.
using FactId = int32_t;

// The facts that are true, a bit each. It grows as needed, so a state of one task is also a state
// of a copy with more facts. A value type: comparable, and hashable by Abseil.
class State {
 public:
  bool Has(FactId fact) const {
    return static_cast<size_t>(fact) / 64 < words_.size() && Test(words_, fact);
  }

  void Set(FactId fact, bool value) {
    if (value) {
      if (fact / 64 >= std::ssize(words_)) words_.resize(fact / 64 + 1);
      Raise(words_, fact);
    } else if (Has(fact)) {
      Lower(words_, fact);
      while (!words_.empty() && words_.back() == 0) words_.pop_back();
    }
  }

  // In rising order.
  std::vector<FactId> Facts() const {
    std::vector<FactId> facts;
    ForEachBit(words_, [&](FactId fact) { facts.push_back(fact); });
    return facts;
  }

  // The last word is never zero, so equal states have equal words.
  const Bits& words() const { return words_; }

  friend bool operator==(const State&, const State&) = default;

  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const State& state) {
    return Hash::combine(std::move(hash), state.words_);
  }

 private:
  Bits words_;
};

}  // namespace diorama::planner
