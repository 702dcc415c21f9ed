#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "services/mediator/planner/budget.h"
#include "services/mediator/planner/search/search_task.h"
#include "services/mediator/planner/task.h"

namespace diorama::planner {

// The moves of one search. A state here is a bit for each variable; its first `basic_words` words
// decide the rest.
class StateSpace {
 public:
  // Whether an applicable operator may be taken in a state. It is slow, so a search asks last.
  using Filter = std::function<bool(int op, BitsView state)>;

  // `task` and `budget` must last for the search.
  void Reset(const SearchTask& task, const std::vector<ActionId>& forbidden, Budget& budget,
             Filter filter = {}) {
    filter_ = std::move(filter);
    heeds_goal_ = true;
    task_ = &task;
    budget_ = &budget;
    forbidden_.assign(task.actions.size(), 0);
    for (const ActionId action : forbidden) {
      if (const int op = task.operators[action]; op >= 0) forbidden_[op] = 1;
    }
  }

  // Before the heuristics are reset. The first is for an operator that is in no plan, and the
  // second for a search toward something else, which may spoil the goal.
  void Forbid(int op) { forbidden_[op] = 1; }
  void IgnoreGoal() { heeds_goal_ = false; }

  const SearchTask& task() const { return *task_; }
  Budget& budget() const { return *budget_; }
  // How many things a relaxed operator waits for. One that is forbidden waits for one more.
  int Needs(int relaxed) const {
    const Relaxation& relaxation = task_->relaxation;
    if (relaxed == relaxation.waiver) return heeds_goal_ ? 1 : 0;
    const bool pays = relaxation.pays[relaxed] != 0;
    return static_cast<int>(relaxation.preconditions[relaxed].size()) +
           (pays ? forbidden_[relaxation.operators[relaxed]] : 0);
  }

  void Pack(const State& state, Bits& packed) {
    packed.assign(WordsFor(task_->variables), 0);
    for (int variable = 0; variable < std::ssize(task_->facts); ++variable) {
      if (state.Has(task_->facts[variable])) Raise(packed, variable);
    }
    Derive(packed);
  }

  // From its basic words.
  void Unpack(BitsView basic, Bits& state) {
    state.resize(WordsFor(task_->variables));
    std::copy_n(basic.begin(), task_->basic_words, state.begin());
    Derive(state);
  }

  bool IsGoal(BitsView state) const { return AllTrue(task_->goal, state); }
  bool IsApplicable(int op, BitsView state) const {
    return AllTrue(task_->preconditions[op], state);
  }
  bool IsForbidden(int op) const { return op < task_->action_count() && forbidden_[op] != 0; }
  bool has_filter() const { return filter_ != nullptr; }
  bool Admits(int op, BitsView state) const { return !filter_ || filter_(op, state); }
  // Of operators that are applicable in turn from `state`.
  bool AdmitsAll(const Bits& start, const std::vector<int>& operators) {
    if (!filter_) return true;
    Bits state = start;
    return std::ranges::all_of(operators, [&](int op) {
      if (!filter_(op, state)) return false;
      Take(op, state);
      return true;
    });
  }
  void ListApplicable(BitsView state, std::vector<int>& operators) {
    operators.clear();
    int64_t tried = 0;
    const auto try_under = [&](int variable) {
      for (const int op : task_->candidates[variable]) {
        if (IsApplicable(op, state) && forbidden_[op] == 0) operators.push_back(op);
        ++tried;
      }
    };
    ForEachBit(state, try_under);
    try_under(task_->variables);
    budget_->Spend(tried);
  }

  // Sets the basic words of `next`, which are enough to tell whether it is new. Derive() completes
  // it.
  void Apply(int op, BitsView state, Bits& next) {
    Apply(op, state, next, [](int, const Bits&, const Bits&) {});
  }

  // Tells `on_trigger` of each trigger that changes something, with the states around it.
  template <typename OnTrigger>
  void Apply(int op, BitsView state, Bits& next, OnTrigger on_trigger) {
    ApplyEffects(op, state, next);
    const int triggers = task_->preconditions.size() - task_->action_count();
    if (triggers == 0) return;
    Derive(next);
    FireInRounds(triggers, [&](size_t number) {
      const int trigger = task_->action_count() + static_cast<int>(number);
      if (!budget_->ok() || !budget_->Spend(1) || !IsApplicable(trigger, next)) return false;
      ApplyEffects(trigger, next, triggered_);
      if (triggered_ == next) return false;
      on_trigger(trigger, next, triggered_);
      next = triggered_;
      Derive(next);
      return true;
    });
  }

  void Derive(Bits& state) {
    const Rules& rules = task_->rules;
    if (rules.heads.empty()) return;
    std::fill(state.begin() + task_->basic_words, state.end(), 0);
    waits_for_ = rules.waits_for;
    int64_t tried = 0;
    const auto fire = [&](int rule) {
      ++tried;
      const int head = rules.heads[rule];
      if (Test(state, head) || !AllTrue(rules.bodies[rule], state)) return;
      Raise(state, head);
      derived_.push_back(head);
    };
    for (int layer = 0; layer < rules.ready_in_layer.size(); ++layer) {
      for (const int rule : rules.ready_in_layer[layer]) fire(rule);
      while (!derived_.empty()) {
        const int variable = derived_.back();
        derived_.pop_back();
        for (const int rule : rules.waiting_on_variable[variable]) {
          if (--waits_for_[rule] == 0) fire(rule);
        }
      }
    }
    budget_->Spend(tried + std::ssize(waits_for_) / 8);
  }

  // Both, in place.
  void Take(int op, Bits& state) {
    Apply(op, state, taken_);
    Derive(taken_);
    state.swap(taken_);
  }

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
  void ApplyEffects(int op, BitsView state, Bits& next) {
    next.assign(state.begin(), state.end());
    adds_.clear();
    const int end = task_->first_effect[op + 1];
    for (int effect = task_->first_effect[op]; effect < end; ++effect) {
      if (!AllTrue(task_->conditions[effect], state)) continue;
      for (const int change : task_->changes[effect]) {
        IsNegative(change) ? Lower(next, VariableOf(change)) : adds_.push_back(VariableOf(change));
      }
    }
    for (const int variable : adds_) Raise(next, variable);
    budget_->Spend(4 + end - task_->first_effect[op] + std::ssize(state) / 4);
  }

  const SearchTask* task_ = nullptr;
  Budget* budget_ = nullptr;
  Filter filter_;
  bool heeds_goal_ = true;
  std::vector<uint8_t> forbidden_;
  std::vector<int> waits_for_;
  std::vector<int> derived_;
  std::vector<int> adds_;
  Bits triggered_;
  Bits taken_;
};

}  // namespace diorama::planner
