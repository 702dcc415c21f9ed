#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "services/mediator/planner/search/bits.h"

namespace diorama::planner {

// The distinct states of one search, numbered from 0, each with the way that it was reached.
class StateStore {
 public:
  struct Origin {
    int parent = -1;
    int op = -1;
  };

  // A state is its first `words` words.
  void Reset(int words);

  // Its number, which is the former size() if it is new.
  int Insert(BitsView state, Origin origin);

  int size() const { return static_cast<int>(origins_.size()); }
  // Valid until the next Insert().
  BitsView operator[](int state) const { return {states_.data() + state * words_, words_}; }
  void Reroute(int state, Origin origin) { origins_[state] = origin; }
  // The operators that lead from state 0.
  std::vector<int> PathTo(int state) const;

  size_t Bytes() const { return 8 * (states_.size() + origins_.size() + slots_.size()); }

 private:
  struct Slot {
    uint32_t hash = 0;
    int state = -1;
  };

  void Grow();

  size_t words_ = 0;
  Bits states_;
  std::vector<Origin> origins_;
  std::vector<Slot> slots_;
};

}  // namespace diorama::planner
