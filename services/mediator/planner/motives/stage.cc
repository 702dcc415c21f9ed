#include "services/mediator/planner/motives/stage.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_map.h"

namespace diorama::planner {
namespace {

// Copies of a task what the searches need, and adds derived facts about wants.
class StageBuilder {
 public:
  StageBuilder(const Task& task, const Links& links)
      : original_(task),
        links_(links),
        task_{.facts = std::vector<pddl::Atom>(task.facts.size()),
              .actions = std::vector<Action>(task.actions.size()),
              .axioms = task.axioms,
              .triggers = task.triggers,
              .goal = task.goal},
        met_(task.wants.size(), -1),
        unmet_(task.wants.size(), -1) {}

  void AddWant(int want) {
    FactId& met = met_[links_.wants[want].goal];
    if (met >= 0) return;
    met = NewFact();
    aims_.push_back(met);
    task_.axioms.push_back({met, original_.wants[want].goal});
  }

  // It needs one of each list of `wants` to be held and unmet. All wants were added before.
  void AddAction(ActionId action, const std::vector<std::vector<int>>& wants) {
    task_.actions[action] = original_.actions[action];
    for (const std::vector<int>& any : wants) {
      task_.actions[action].precondition.positive.push_back(AnyUnmet(any));
    }
  }

  Stage Finish() {
    Stage stage = {MakeWholeSearchTask(task_, aims_)};
    const std::vector<int>& variable_of = stage.task.variable_of;
    for (const Links::WantLinks& want : links_.wants) {
      stage.met.push_back(met_[want.goal] < 0 ? -1 : variable_of[met_[want.goal]]);
    }
    std::vector<bool> is_of_gain(stage.task.variables);
    for (size_t fact = original_.facts.size() + aims_.size(); fact < task_.facts.size(); ++fact) {
      is_of_gain[variable_of[fact]] = true;
    }
    std::vector<std::pair<int, int>> rules;
    for (int rule = 0; rule < std::ssize(stage.task.rules.heads); ++rule) {
      const int head = stage.task.rules.heads[rule];
      if (!is_of_gain[head]) rules.emplace_back(head, rule);
    }
    stage.rules_of = Lists::Group(stage.task.variables, rules);
    return stage;
  }

 private:
  FactId NewFact() {
    task_.facts.emplace_back();
    return static_cast<FactId>(task_.facts.size()) - 1;
  }

  FactId Unmet(int number) {
    if (unmet_[number] >= 0) return unmet_[number];
    const Links::WantLinks& want = links_.wants[number];
    Axiom axiom = {NewFact(), {.negative = {met_[want.goal]}}};
    if (want.fact != kAlwaysTrue) axiom.body.positive = {want.fact};
    task_.axioms.push_back(axiom);
    return unmet_[number] = axiom.head;
  }

  FactId AnyUnmet(const std::vector<int>& wants) {
    if (wants.size() == 1) return Unmet(wants[0]);
    const auto [entry, is_new] = any_unmet_.try_emplace(wants);
    if (!is_new) return entry->second;
    entry->second = NewFact();
    for (const int want : wants) task_.axioms.push_back({entry->second, {{Unmet(want)}}});
    return entry->second;
  }

  const Task& original_;
  const Links& links_;
  Task task_;
  // By want.
  std::vector<FactId> met_;
  std::vector<FactId> unmet_;
  std::vector<FactId> aims_;
  absl::flat_hash_map<std::vector<int>, FactId> any_unmet_;
};

// Finds the wants that anyone can come to have by steps that might be explained, and the steps that
// each might explain.
class WantFinder {
 public:
  // With `all`, any step may give a want.
  WantFinder(const Task& task, const Links& links, ObjectId player, bool all)
      : task_(task), links_(links), player_(player), is_found_(task.wants.size()) {
    for (const Action& action : task.actions) {
      served_.emplace_back(action.agents.size() - std::ranges::count(action.agents, player));
    }
    for (int want = 0; want < std::ssize(task.wants); ++want) {
      if (all || task.wants[want].IsHeld(task.certain)) Find(want);
    }
    for (const std::vector<FactId>& alternatives : task.open) {
      for (const FactId fact : alternatives) Find(links.want_of[fact]);
    }
    for (int step = 0; step < links.makes.size(); ++step) {
      // In play, the player may take a step whatever its other agents want.
      if (step >= links.actions || served_[step].empty() ||
          std::ranges::count(task.actions[step].arguments, player) > 0) {
        FindWantsOf(step);
      }
    }
    for (size_t next = 0; next < found_.size();) Serve(found_[next++]);
  }

  const std::vector<int>& found() const { return found_; }
  // For each agent but the player, the wants.
  const std::vector<std::vector<int>>& served(ActionId action) const { return served_[action]; }
  bool ServesAll(ActionId action) const {
    return std::ranges::none_of(served_[action], &std::vector<int>::empty);
  }

 private:
  void Find(int want) {
    if (want < 0 || is_found_[want]) return;
    is_found_[want] = true;
    found_.push_back(want);
  }

  void FindWantsOf(int step) {
    for (const int made : links_.makes[step]) {
      if (!IsNegative(made)) Find(links_.want_of[VariableOf(made)]);
    }
  }

  void Serve(int want) {
    const ObjectId character = links_.wants[want].character;
    if (links_.wants[want].delegate >= 0 || character == player_) return;
    ForEachBit(links_.GraphOf(want).steps, [&](int step) {
      if (step >= links_.actions) return;
      size_t place = 0;
      for (const ObjectId agent : task_.actions[step].agents) {
        if (agent == character) served_[step][place].push_back(want);
        if (agent != player_) ++place;
      }
      if (ServesAll(step)) FindWantsOf(step);
    });
  }

  const Task& task_;
  const Links& links_;
  const ObjectId player_;
  std::vector<bool> is_found_;
  std::vector<int> found_;
  std::vector<std::vector<std::vector<int>>> served_;
};

Stage MakeStage(const Task& task, const Links& links, ObjectId player, bool free) {
  const WantFinder finder(task, links, player, /*all=*/free);
  StageBuilder builder(task, links);
  for (const int want : finder.found()) builder.AddWant(want);
  std::vector<bool> may_serve;
  for (ActionId action = 0; action < links.actions; ++action) {
    may_serve.push_back(finder.ServesAll(action));
    if (free) builder.AddAction(action, {});
    if (!free && may_serve.back()) builder.AddAction(action, finder.served(action));
  }
  Stage stage = builder.Finish();
  stage.may_serve = std::move(may_serve);
  for (ActionId action = 0; action < links.actions && !free; ++action) {
    stage.served.push_back(finder.served(action));
  }
  return stage;
}

}  // namespace

Stage MakeFreeStage(const Task& task, const Links& links, ObjectId player) {
  return MakeStage(task, links, player, /*free=*/true);
}

Stage MakeMotivatedStage(const Task& task, const Links& links, ObjectId player) {
  return MakeStage(task, links, player, /*free=*/false);
}

}  // namespace diorama::planner
