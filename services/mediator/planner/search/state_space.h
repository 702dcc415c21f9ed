#pragma once

#include <cstdint>
#include <vector>

#include "services/mediator/planner/budget.h"
#include "services/mediator/planner/search/search_task.h"

namespace diorama::planner {

// The moves of one search. A state here is a bit for each variable; its first `basic_words` words
// decide the rest.
class StateSpace {
 public:
  // `task` and `budget` must last for the search.
  void Reset(const SearchTask& task, const std::vector<ActionId>& forbidden, Budget& budget);

  const SearchTask& task() const { return *task_; }
  Budget& budget() const { return *budget_; }
  bool IsForbidden(int op) const { return forbidden_[op] != 0; }

  void Pack(const State& state, Bits& packed);
  // From its basic words.
  void Unpack(BitsView basic, Bits& state);

  bool IsGoal(BitsView state) const { return AllTrue(task_->goal, state); }
  bool IsApplicable(int op, BitsView state) const {
    return AllTrue(task_->preconditions[op], state);
  }
  void ListApplicable(BitsView state, std::vector<int>& operators);

  // Sets the basic words of `next`, which are enough to tell whether it is new. Derive() completes
  // it.
  void Apply(int op, BitsView state, Bits& next);
  void Derive(Bits& state);

  // Calls `visit` with each literal that is true in `state` and that the relaxation may need.
  template <typename Visit>
  void ForEachTrueLiteral(BitsView state, Visit visit) const {
    for (int word = 0; word < std::ssize(state); ++word) {
      const uint64_t needed_false = task_->relaxation.needed_false[word] & ~state[word];
      ForEachBit(state[word], 64 * word, [&](int variable) { visit(2 * variable); });
      ForEachBit(needed_false, 64 * word, [&](int variable) { visit(2 * variable + 1); });
    }
  }

 private:
  void ApplyEffects(int op, BitsView state, Bits& next);
  void FireTriggers(Bits& state);

  const SearchTask* task_ = nullptr;
  Budget* budget_ = nullptr;
  std::vector<uint8_t> forbidden_;
  std::vector<int> waits_for_;
  std::vector<int> derived_;
  std::vector<int> adds_;
  Bits triggered_;
};

}  // namespace diorama::planner
