#include "services/mediator/planner/motives/links.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "services/mediator/planner/search/search_task.h"

namespace diorama::planner {
namespace {

// Lists the basic literals on which conditions may rest.
class NeedFinder {
 public:
  explicit NeedFinder(const Task& task) : task_(task), listed_in_(2 * task.facts.size(), -1) {
    std::vector<std::pair<int, int>> heads;
    for (const Axiom& axiom : task.axioms) heads.emplace_back(axiom.head, heads.size());
    axioms_ = Lists::Group(task.facts.size(), heads);
  }

  void Add(const Condition& condition, bool negated = false) {
    const auto add = [&](int literal) {
      if (std::exchange(listed_in_[literal], list_) == list_) return;
      (axioms_[VariableOf(literal)].empty() ? basic_ : derived_).push_back(literal);
    };
    for (const FactId fact : condition.positive) add(2 * fact + (negated ? 1 : 0));
    for (const FactId fact : condition.negative) add(2 * fact + (negated ? 0 : 1));
    for (const std::vector<Condition>& choices : condition.any_of) {
      for (const Condition& choice : choices) Add(choice, negated);
    }
  }

  // Ends the list of all that was added since the last.
  void MoveInto(Lists& lists) {
    while (!derived_.empty()) {
      const int literal = derived_.back();
      derived_.pop_back();
      for (const int axiom : axioms_[VariableOf(literal)]) {
        Add(task_.axioms[axiom].body, IsNegative(literal));
      }
    }
    lists.Add(basic_);
    basic_.clear();
    ++list_;
  }

 private:
  const Task& task_;
  Lists axioms_;
  std::vector<int> listed_in_;
  int list_ = 0;
  std::vector<int> basic_;
  std::vector<int> derived_;
};

}  // namespace

Links::Links(const Task& task)
    : actions(static_cast<int>(task.actions.size())), want_of(task.facts.size(), -1) {
  NeedFinder finder(task);
  std::vector<int> made;
  for (const auto* steps : {&task.actions, &task.triggers}) {
    for (const Action& step : *steps) {
      made.clear();
      finder.Add(step.precondition);
      for (const Effect& effect : step.effects) {
        finder.Add(effect.condition);
        for (const FactId fact : effect.adds) made.push_back(2 * fact);
        for (const FactId fact : effect.deletes) made.push_back(2 * fact + 1);
      }
      finder.MoveInto(needs);
      SortDistinct(made);
      makes.Add(made);
      agents.Add(step.agents);
    }
  }
  const int literals = 2 * static_cast<int>(task.facts.size());
  needed_by = needs.Inverse(literals);
  made_by = makes.Inverse(literals);

  absl::flat_hash_map<absl::string_view, int> goals;
  std::vector<std::pair<int, int>> delegations, intentions, same_goals;
  for (int number = 0; number < std::ssize(task.wants); ++number) {
    const Want& want = task.wants[number];
    const int goal = goals.try_emplace(want.goal_text, number).first->second;
    wants.push_back({want.fact, want.character, want.delegate, goal});
    same_goals.emplace_back(goal, number);
    finder.Add(want.goal);
    finder.MoveInto(goal_needs);
    if (want.delegate < 0) intentions.emplace_back(want.character, number);
    if (want.fact == kAlwaysTrue) continue;
    want_of[want.fact] = number;
    if (want.delegate < 0) continue;
    for (const int literal : goal_needs[number]) delegations.emplace_back(literal, number);
  }
  delegations_for = Lists::Group(literals, delegations);
  intentions_of = Lists::Group(task.objects.size(), intentions);
  with_goal = Lists::Group(wants.size(), same_goals);
}

bool Links::IsOpenTo(int step, ObjectId character) const {
  return step >= actions || std::ranges::count(agents[step], character) > 0;
}

int Links::DelegationOf(int literal, ObjectId character) const {
  const int want = IsNegative(literal) ? -1 : want_of[VariableOf(literal)];
  return want >= 0 && wants[want].delegate >= 0 && wants[want].character == character ? want : -1;
}

GoalGraph Links::GraphOf(int want) const {
  const ObjectId character = wants[want].character;
  GoalGraph graph = {Bits(WordsFor(made_by.size())), Bits(WordsFor(makes.size()))};
  std::vector<int> open;
  const auto reach = [&](int literal) {
    if (!Test(graph.literals, literal)) open.push_back(literal);
    Raise(graph.literals, literal);
  };
  for (const int literal : goal_needs[want]) reach(literal);
  while (!open.empty()) {
    const int literal = open.back();
    open.pop_back();
    for (const int step : made_by[literal]) {
      if (Test(graph.steps, step) || !IsOpenTo(step, character)) continue;
      Raise(graph.steps, step);
      for (const int need : needs[step]) reach(need);
    }
    for (const int order : delegations_for[literal]) {
      if (wants[order].character == character) reach(2 * wants[order].fact);
    }
  }
  return graph;
}

}  // namespace diorama::planner
