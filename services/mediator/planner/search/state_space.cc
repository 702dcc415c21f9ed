#include "services/mediator/planner/search/state_space.h"

#include <algorithm>

#include "services/mediator/planner/transition.h"

namespace diorama::planner {

void StateSpace::Reset(const SearchTask& task, const std::vector<ActionId>& forbidden,
                       Budget& budget) {
  task_ = &task;
  budget_ = &budget;
  forbidden_.assign(task.actions.size(), 0);
  for (const ActionId action : forbidden) {
    if (const int op = task.operators[action]; op >= 0) forbidden_[op] = 1;
  }
}

void StateSpace::Pack(const State& state, Bits& packed) {
  packed.assign(WordsFor(task_->variables), 0);
  for (int variable = 0; variable < std::ssize(task_->facts); ++variable) {
    if (state.Has(task_->facts[variable])) Raise(packed, variable);
  }
  Derive(packed);
}

void StateSpace::Unpack(BitsView basic, Bits& state) {
  state.resize(WordsFor(task_->variables));
  std::copy_n(basic.begin(), task_->basic_words, state.begin());
  Derive(state);
}

void StateSpace::ListApplicable(BitsView state, std::vector<int>& operators) {
  operators.clear();
  int64_t tried = 0;
  const auto try_under = [&](int variable) {
    for (const int op : task_->candidates[variable]) {
      if (IsApplicable(op, state) && !IsForbidden(op)) operators.push_back(op);
      ++tried;
    }
  };
  ForEachBit(state, try_under);
  try_under(task_->variables);
  budget_->Spend(tried);
}

void StateSpace::ApplyEffects(int op, BitsView state, Bits& next) {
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

void StateSpace::Apply(int op, BitsView state, Bits& next) {
  ApplyEffects(op, state, next);
  if (task_->preconditions.size() > task_->action_count()) FireTriggers(next);
}

// As Settle() does.
void StateSpace::FireTriggers(Bits& state) {
  Derive(state);
  bool changed = true;
  for (int round = 0; changed && round < kMaxTriggerRounds; ++round) {
    changed = false;
    for (int op = task_->action_count(); op < task_->preconditions.size(); ++op) {
      if (!budget_->Spend(1)) return;
      if (!IsApplicable(op, state)) continue;
      ApplyEffects(op, state, triggered_);
      if (triggered_ == state) continue;
      state = triggered_;
      Derive(state);
      changed = true;
    }
  }
}

void StateSpace::Derive(Bits& state) {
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

}  // namespace diorama::planner
