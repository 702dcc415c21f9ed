#include "services/mediator/planner/motives/path_step.h"

#include <algorithm>
#include <utility>

namespace diorama::planner {

void PathStep::Note(int op, const Bits& before, const Bits& after) {
  Change& change = changes_.emplace_back(Change{op, before});
  for (int word = 0; word < stage_.task.basic_words; ++word) {
    ForEachBit(before[word] ^ after[word], 64 * word,
               [&](int fact) { change.made.push_back(2 * fact + (Test(after, fact) ? 0 : 1)); });
  }
}

void PathStep::Take(int op, const Bits& state) {
  changes_.clear();
  space_.Apply(op, state, after_, [&](int trigger, const Bits& before, const Bits& after) {
    if (changes_.empty()) Note(op, state, before);
    Note(trigger, before, after);
  });
  if (changes_.empty()) Note(op, state, after_);
  space_.Derive(after_);
  space_.budget().Spend(20 * std::ssize(changes_));
}

bool PathStep::RestsOn(absl::Span<const int> literals, int link, const Bits& state) {
  const SearchTask& task = stage_.task;
  derived_.clear();
  const auto is_link = [&](int literal) {
    if (VariableOf(literal) >= 64 * task.basic_words &&
        std::ranges::count(derived_, literal) == 0) {
      derived_.push_back(literal);
    }
    return literal == link;
  };
  if (std::ranges::any_of(literals, is_link)) return true;
  for (size_t next = 0; next < derived_.size(); ++next) {
    const int literal = derived_[next];
    for (const int rule : stage_.rules_of[VariableOf(literal)]) {
      const absl::Span<const int> body = task.rules.bodies[rule];
      space_.budget().Spend(std::ssize(body));
      if (!IsNegative(literal) && !AllTrue(body, state)) continue;
      for (const int part : body) {
        const int support = IsNegative(literal) ? part ^ 1 : part;
        if (IsTrue(support, state) && is_link(support)) return true;
      }
    }
  }
  return false;
}

bool PathStep::Needs(const Change& change, int link) {
  const SearchTask& task = stage_.task;
  if (RestsOn(task.preconditions[change.op], link, change.before)) return true;
  for (int effect = task.first_effect[change.op]; effect < task.first_effect[change.op + 1];
       ++effect) {
    if (std::ranges::find_first_of(change.made, task.changes[effect]) != change.made.end() &&
        AllTrue(task.conditions[effect], change.before) &&
        RestsOn(task.conditions[effect], link, change.before)) {
      return true;
    }
  }
  return false;
}

bool PathStep::GoalNeeds(int want, int link) {
  return RestsOn({2 * stage_.met[want]}, link, after_);
}

bool PathStep::Fulfils(int order) {
  const Bits& before = changes_[0].before;
  const int met = stage_.met[order];
  if (met < 0 || Test(before, met) || !Test(after_, met)) return false;
  std::vector<ObjectId> delegates = {links_.wants[order].delegate};
  for (size_t next = 0; next < delegates.size(); ++next) {
    if (links_.IsOpenTo(stage_.task.actions[changes_[0].op], delegates[next])) return true;
    for (const int number : links_.with_goal[links_.wants[order].goal]) {
      const Links::WantLinks& want = links_.wants[number];
      if (want.character == delegates[next] && want.delegate >= 0 &&
          (want.fact == kAlwaysTrue || Test(before, want.fact)) &&
          std::ranges::count(delegates, want.delegate) == 0) {
        delegates.push_back(want.delegate);
      }
    }
  }
  return false;
}

std::vector<OpenPath> PathStep::Continue(const OpenPath& path) {
  const ObjectId character = links_.wants[path.want].character;
  std::vector<OpenPath> paths = {path};
  paths[0].took_step = false;
  for (const Change& change : changes_) {
    const bool is_trigger = &change != changes_.data();
    std::vector<OpenPath> next;
    for (OpenPath& open : paths) {
      const bool starts = open.link == OpenPath::kNoLink;
      const bool is_linked =
          starts || ((is_trigger || links_.IsOpenTo(stage_.task.actions[change.op], character)) &&
                     Needs(change, open.link));
      const int order = is_linked || is_trigger ? -1 : links_.DelegationOf(open.link, character);
      const bool fulfils = order >= 0 && Fulfils(order);
      for (const int made : change.made) {
        if (!is_linked && !(fulfils && GoalNeeds(order, made))) continue;
        if (Test(open.facts, VariableOf(made))) continue;
        next.push_back({open.want, made, open.facts, open.took_step || !is_trigger});
        Raise(next.back().facts, VariableOf(made));
      }
      if (!starts && std::ranges::count(change.made, open.link ^ 1) == 0) {
        next.push_back(std::move(open));
      }
    }
    paths = std::move(next);
    if (!space_.budget().Spend(10 * std::ssize(paths))) return {};
  }
  return paths;
}

}  // namespace diorama::planner
