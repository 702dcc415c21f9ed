#include "services/mediator/planner/search/relevance.h"

#include <utility>

#include "services/mediator/planner/search/lists.h"

namespace diorama::planner {
namespace {

// Works back from the goal, noting for each fact whether it is ever wanted true, or false.
class Regression {
 public:
  explicit Regression(const Task& task)
      : task_(task), wanted_(2 * task.facts.size()), actions_(task.actions.size()) {
    std::vector<std::pair<int, int>> changes;
    for (int action = 0; action < std::ssize(task.actions); ++action) {
      first_effect_.push_back(static_cast<int>(effects_.size()));
      for (const Effect& effect : task.actions[action].effects) {
        for (const FactId fact : effect.adds) changes.emplace_back(2 * fact, effects_.size());
        for (const FactId fact : effect.deletes)
          changes.emplace_back(2 * fact + 1, effects_.size());
        effects_.push_back({&effect, action});
      }
    }
    first_effect_.push_back(static_cast<int>(effects_.size()));
    causes_ = Lists::Group(wanted_.size(), changes);
    std::vector<std::pair<int, int>> heads;
    for (const Axiom& axiom : task.axioms) heads.emplace_back(axiom.head, heads.size());
    axioms_ = Lists::Group(task.facts.size(), heads);
  }

  Relevance Run() {
    Want(task_.goal, false);
    for (const Action& trigger : task_.triggers) WantEitherWay(trigger);
    while (!open_.empty()) {
      const int literal = open_.back();
      open_.pop_back();
      for (const int axiom : axioms_[literal / 2]) Want(task_.axioms[axiom].body, literal % 2 == 1);
      for (const int effect : causes_[literal]) Helps(effects_[effect]);
      for (const int effect : causes_[literal ^ 1]) Harms(effects_[effect]);
    }
    Relevance relevance = {.actions = std::move(actions_)};
    for (size_t literal = 0; literal < wanted_.size(); literal += 2) {
      relevance.facts.push_back(wanted_[literal] || wanted_[literal + 1]);
    }
    return relevance;
  }

 private:
  struct Cause {
    const Effect* effect = nullptr;
    int action = 0;
    bool helps = false;
    bool harms = false;
  };

  void Want(FactId fact, bool negated) {
    const int literal = 2 * fact + (negated ? 1 : 0);
    if (!wanted_[literal]) open_.push_back(literal);
    wanted_[literal] = true;
  }

  void Want(const Condition& condition, bool negated) {
    for (const FactId fact : condition.positive) Want(fact, negated);
    for (const FactId fact : condition.negative) Want(fact, !negated);
    for (const std::vector<Condition>& choices : condition.any_of) {
      for (const Condition& choice : choices) Want(choice, negated);
    }
  }

  void WantEitherWay(const Action& trigger) {
    for (const bool negated : {false, true}) {
      Want(trigger.precondition, negated);
      for (const Effect& effect : trigger.effects) {
        Want(effect.condition, negated);
        for (const FactId fact : effect.adds) Want(fact, negated);
        for (const FactId fact : effect.deletes) Want(fact, negated);
      }
    }
  }

  void Helps(Cause& cause) {
    if (std::exchange(cause.helps, true)) return;
    Want(cause.effect->condition, false);
    if (actions_[cause.action]) return;
    actions_[cause.action] = true;
    Want(task_.actions[cause.action].precondition, false);
    for (int i = first_effect_[cause.action]; i < first_effect_[cause.action + 1]; ++i) {
      if (effects_[i].harms) Want(effects_[i].effect->condition, true);
    }
  }

  // A plan may have to keep a harmful effect from happening.
  void Harms(Cause& cause) {
    if (std::exchange(cause.harms, true)) return;
    if (actions_[cause.action]) Want(cause.effect->condition, true);
  }

  const Task& task_;
  // By literal: twice the fact, plus one for its negation.
  std::vector<bool> wanted_;
  std::vector<bool> actions_;
  std::vector<int> open_;
  std::vector<Cause> effects_;
  std::vector<int> first_effect_;
  Lists causes_;
  Lists axioms_;
};

}  // namespace

Relevance FindRelevance(const Task& task) { return Regression(task).Run(); }

}  // namespace diorama::planner
