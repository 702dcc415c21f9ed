#include "services/mediator/planner/search/state_store.h"

#include <algorithm>

namespace diorama::planner {
namespace {

constexpr size_t kFirstSlots = 128;

uint32_t Hash(BitsView words) {
  uint64_t hash = 0;
  for (const uint64_t word : words) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15;
    hash ^= hash >> 32;
  }
  return static_cast<uint32_t>((hash * 0x9E3779B97F4A7C15) >> 32);
}

}  // namespace

void StateStore::Reset(int words) {
  words_ = words;
  states_.clear();
  origins_.clear();
  slots_.assign(kFirstSlots, Slot());
}

int StateStore::Insert(BitsView state, Origin origin) {
  state = state.first(words_);
  const uint32_t hash = Hash(state);
  const size_t mask = slots_.size() - 1;
  size_t at = hash & mask;
  for (; slots_[at].state >= 0; at = (at + 1) & mask) {
    if (slots_[at].hash == hash && (*this)[slots_[at].state] == state) return slots_[at].state;
  }
  slots_[at] = {hash, size()};
  states_.insert(states_.end(), state.begin(), state.end());
  origins_.push_back(origin);
  if (2 * origins_.size() > slots_.size()) Grow();
  return size() - 1;
}

void StateStore::Grow() {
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

std::vector<int> StateStore::PathTo(int state) const {
  std::vector<int> path;
  for (; state != 0; state = origins_[state].parent) path.push_back(origins_[state].op);
  std::reverse(path.begin(), path.end());
  return path;
}

}  // namespace diorama::planner
