#include "services/mediator/planner/state.h"

#include <bit>

namespace diorama::planner {

void State::Set(FactId fact, bool value) {
  const size_t word = static_cast<size_t>(fact) / 64;
  const uint64_t bit = uint64_t{1} << (fact % 64);
  if (value) {
    if (word >= words_.size()) words_.resize(word + 1);
    words_[word] |= bit;
  } else if (word < words_.size()) {
    words_[word] &= ~bit;
    while (!words_.empty() && words_.back() == 0) words_.pop_back();
  }
}

std::vector<FactId> State::Facts() const {
  std::vector<FactId> facts;
  for (size_t word = 0; word < words_.size(); ++word) {
    for (uint64_t bits = words_[word]; bits != 0; bits &= bits - 1) {
      facts.push_back(static_cast<FactId>(word * 64) + std::countr_zero(bits));
    }
  }
  return facts;
}

}  // namespace diorama::planner
