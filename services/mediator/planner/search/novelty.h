#pragma once

#include <cstddef>
#include <vector>

#include "services/mediator/planner/budget.h"
#include "services/mediator/planner/search/bits.h"

namespace diorama::planner {

// How new a state is among the states of its group (Lipovetzky and Geffner, 2017): 0 if it is the
// first with some fact, 1 if it is the first with some pair of facts, or else 2.
class Novelty {
 public:
  static constexpr int kLevels = 3;

  // A state is its first `words` words.
  void Reset(int words);

  // Records `state`. `sibling` is a state already recorded in this group, or empty.
  int Measure(BitsView state, int group, BitsView sibling, Budget& budget);

  size_t Bytes() const { return bytes_; }

 private:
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
