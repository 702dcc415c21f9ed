#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace diorama::planner {

// An index into Task::facts.
using FactId = int32_t;

// The facts that are true, a bit each. It grows as needed, so a state of one task is also a state
// of a copy with more facts. A value type: comparable, and hashable by Abseil.
class State {
 public:
  bool Has(FactId fact) const {
    const size_t word = static_cast<size_t>(fact) / 64;
    return word < words_.size() && ((words_[word] >> (fact % 64)) & 1) != 0;
  }

  void Set(FactId fact, bool value);

  // In rising order.
  std::vector<FactId> Facts() const;

  // The last word is never zero, so equal states have equal words.
  const std::vector<uint64_t>& words() const { return words_; }

  friend bool operator==(const State&, const State&) = default;

  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const State& state) {
    return Hash::combine(std::move(hash), state.words_);
  }

 private:
  std::vector<uint64_t> words_;
};

}  // namespace diorama::planner
