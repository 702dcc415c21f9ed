#pragma once

#include <cstddef>
#include <vector>

#include "services/mediator/planner/budget.h"
#include "services/mediator/planner/state.h"

namespace diorama::planner {

// How new a state is among the states of its group (Lipovetzky and Geffner, 2017): 0 if it is the
// first with some fact, 1 if it is the first with some pair of facts, or else 2.
class Novelty {
 public:
  // A state is its first `words` words.
  void Reset(int words) {
    words_ = words;
    groups_.clear();
    bytes_ = 0;
  }

  // Records `state`. `sibling` is a state already recorded in this group, or empty.
  int Measure(BitsView state, int group, BitsView sibling, Budget& budget) {
    if (group >= std::ssize(groups_)) groups_.resize(group + 1);
    Seen& seen = groups_[group];
    if (seen.facts.empty()) {
      seen.facts.resize(words_);
      const size_t table = size_t{64} * words_ * words_;
      if (8 * table <= kMaxBytesOfGroup && bytes_ < kMaxBytes) seen.pairs.resize(table);
      bytes_ += 8 * (seen.facts.size() + seen.pairs.size());
      budget.Spend(std::ssize(seen.pairs) / 4);
    }
    bool new_fact = false;
    bool new_pair = false;
    int64_t work = words_;
    const auto pair_up = [&](int fact) {
      uint64_t* row = &seen.pairs[fact * words_];
      for (int word = 0; word < words_; ++word) {
        ForEachBit(state[word] & ~row[word], 64 * word, [&](int other) {
          Raise(seen.pairs, other * 64 * words_ + fact);
          new_pair = true;
          ++work;
        });
        row[word] |= state[word];
      }
      work += words_ / 2;
    };
    for (int word = 0; word < words_; ++word) {
      new_fact |= (state[word] & ~seen.facts[word]) != 0;
      seen.facts[word] |= state[word];
      if (seen.pairs.empty()) continue;
      ForEachBit(sibling.empty() ? state[word] : state[word] & ~sibling[word], 64 * word, pair_up);
    }
    budget.Spend(work);
    if (new_fact) return 0;
    return new_pair ? 1 : 2;
  }

  size_t Bytes() const { return bytes_; }

 private:
  static constexpr size_t kMaxBytesOfGroup = size_t{2} << 20;
  static constexpr size_t kMaxBytes = size_t{128} << 20;

  struct Seen {
    Bits facts;
    // A row for each fact, or nothing where that would be too large.
    Bits pairs;
  };

  int words_ = 0;
  std::vector<Seen> groups_;
  size_t bytes_ = 0;
};

}  // namespace diorama::planner
