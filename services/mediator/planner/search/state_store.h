#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "services/mediator/planner/state.h"

namespace diorama::planner {

// The distinct states of one search, numbered from 0, each with the way that it was reached.
class StateStore {
 public:
  struct Origin {
    int parent = -1;
    int op = -1;
  };

  // A state is its first `words` words.
  void Reset(int words) {
    words_ = words;
    states_.clear();
    origins_.clear();
    slots_.assign(kFirstSlots, Slot());
  }

  // Its number, which is the former size() if it is new.
  int Insert(BitsView state, Origin origin) {
    state = state.first(words_);
    const uint32_t hash = Hash(state);
    const size_t at = SlotOf(state, hash);
    if (slots_[at].state >= 0) return slots_[at].state;
    slots_[at] = {hash, size()};
    states_.insert(states_.end(), state.begin(), state.end());
    origins_.push_back(origin);
    if (2 * origins_.size() > slots_.size()) Grow();
    return size() - 1;
  }

  // Its number, or -1.
  int Find(BitsView state) const {
    state = state.first(words_);
    return slots_[SlotOf(state, Hash(state))].state;
  }

  int size() const { return static_cast<int>(origins_.size()); }
  // Valid until the next Insert().
  BitsView operator[](int state) const { return {states_.data() + state * words_, words_}; }
  const Origin& OriginOf(int state) const { return origins_[state]; }
  void Reroute(int state, Origin origin) { origins_[state] = origin; }
  // The operators that lead from state 0.
  std::vector<int> PathTo(int state) const {
    std::vector<int> path;
    for (; state != 0; state = origins_[state].parent) path.push_back(origins_[state].op);
    std::reverse(path.begin(), path.end());
    return path;
  }

  size_t Bytes() const { return 8 * (states_.size() + origins_.size() + slots_.size()); }

 private:
  static constexpr size_t kFirstSlots = 128;

  static uint32_t Hash(BitsView words) {
    uint64_t hash = 0;
    for (const uint64_t word : words) {
      hash = (hash ^ word) * 0x9E3779B97F4A7C15;
      hash ^= hash >> 32;
    }
    return static_cast<uint32_t>((hash * 0x9E3779B97F4A7C15) >> 32);
  }

  struct Slot {
    uint32_t hash = 0;
    int state = -1;
  };

  // The slot that has `state`, or else the free one that it would take.
  size_t SlotOf(BitsView state, uint32_t hash) const {
    const size_t mask = slots_.size() - 1;
    size_t at = hash & mask;
    while (slots_[at].state >= 0 &&
           (slots_[at].hash != hash || (*this)[slots_[at].state] != state)) {
      at = (at + 1) & mask;
    }
    return at;
  }

  void Grow() {
    std::vector<Slot> old(2 * slots_.size());
    old.swap(slots_);
    const size_t mask = slots_.size() - 1;
    for (const Slot& slot : old) {
      if (slot.state < 0) continue;
      size_t at = slot.hash & mask;
      while (slots_[at].state >= 0) at = (at + 1) & mask;
      slots_[at] = slot;
    }
  }

  size_t words_ = 0;
  Bits states_;
  std::vector<Origin> origins_;
  std::vector<Slot> slots_;
};

}  // namespace diorama::planner
