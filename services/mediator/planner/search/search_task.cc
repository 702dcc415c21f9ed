#include "services/mediator/planner/search/search_task.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "services/mediator/pddl/syntax.h"
#include "services/mediator/planner/search/lists.h"

namespace diorama::planner {
namespace {

// What can matter to the goal. From any state, if there is a plan, there is a cheapest one that
// uses only these actions, and no other fact decides whether it works.
struct Relevance {
  std::vector<bool> facts;
  std::vector<bool> actions;
};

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

// Each derived variable's layer: no lower than what it needs, and above what it negates.
std::vector<int> Layers(int variables, int first_derived, Rules& rules) {
  std::vector<std::vector<int>> uses(variables);
  for (int rule = 0; rule < rules.bodies.size(); ++rule) {
    for (const int literal : rules.bodies[rule]) {
      if (VariableOf(literal) < first_derived) continue;
      uses[rules.heads[rule]].push_back(VariableOf(literal));
    }
  }
  rules.components = pddl::StronglyConnectedComponents(uses);
  std::vector<std::pair<int, int>> members;
  for (const int head : rules.heads) members.emplace_back(rules.components[head], members.size());
  const Lists rules_of = Lists::Group(variables, members);
  std::vector<int> by_component(variables);
  for (int component = 0; component < variables; ++component) {
    for (const int rule : rules_of[component]) {
      for (const int literal : rules.bodies[rule]) {
        if (VariableOf(literal) < first_derived) continue;
        const int below = by_component[rules.components[VariableOf(literal)]];
        by_component[component] =
            std::max(by_component[component], below + (IsNegative(literal) ? 1 : 0));
      }
    }
  }
  std::vector<int> layers;
  for (const int component : rules.components) layers.push_back(by_component[component]);
  return layers;
}

void OrderRules(int variables, int first_derived, Rules& rules) {
  if (rules.heads.empty()) return;
  const std::vector<int> layers = Layers(variables, first_derived, rules);
  std::vector<std::pair<int, int>> waiting;
  std::vector<std::pair<int, int>> ready;
  rules.waits_for.assign(rules.heads.size(), 0);
  for (int rule = 0; rule < rules.bodies.size(); ++rule) {
    const int layer = layers[rules.heads[rule]];
    for (const int literal : rules.bodies[rule]) {
      const int variable = VariableOf(literal);
      if (variable < first_derived || layers[variable] != layer) continue;
      waiting.emplace_back(variable, rule);
      ++rules.waits_for[rule];
    }
    if (rules.waits_for[rule] == 0) ready.emplace_back(layer, rule);
  }
  rules.waiting_on_variable = Lists::Group(variables, waiting);
  rules.ready_in_layer = Lists::Group(std::ranges::max(layers) + 1, ready);
}

// A variable that few operators need is taken to be seldom true.
Lists ListCandidates(const SearchTask& task) {
  std::vector<int> uses(task.variables);
  for (int op = 0; op < task.action_count(); ++op) {
    for (const int literal : task.preconditions[op]) ++uses[VariableOf(literal)];
  }
  std::vector<std::pair<int, int>> pairs;
  for (int op = 0; op < task.action_count(); ++op) {
    int rarest = task.variables;
    for (const int literal : task.preconditions[op]) {
      if (IsNegative(literal)) continue;
      const int variable = VariableOf(literal);
      if (rarest == task.variables || uses[variable] < uses[rarest]) rarest = variable;
    }
    pairs.emplace_back(rarest, op);
  }
  return Lists::Group(task.variables + 1, pairs);
}

class Compiler {
 public:
  explicit Compiler(const Task& task) : task_(task), variables_(task.facts.size(), -1) {}

  // With `aims`, the task is whole.
  SearchTask Run(const std::vector<FactId>* aims) {
    Relevance relevance = Regression(task_).Run();
    if (aims != nullptr) KeepAll(relevance);
    NumberVariables(relevance, /*as_facts=*/aims != nullptr);
    if (aims != nullptr) out_.aims = Literals({.positive = *aims});
    for (const Axiom& axiom : task_.axioms) {
      if (relevance.facts[axiom.head]) AddRule(variables_[axiom.head], Literals(axiom.body));
    }
    out_.operators.assign(task_.actions.size(), -1);
    for (ActionId action = 0; action < std::ssize(task_.actions); ++action) {
      if (!relevance.actions[action]) continue;
      out_.operators[action] = out_.action_count();
      out_.actions.push_back(action);
      out_.costs.push_back(task_.actions[action].cost);
      AddOperator(task_.actions[action]);
    }
    for (const Action& trigger : task_.triggers) AddOperator(trigger);
    out_.goal = Literals(task_.goal);
    OrderRules(out_.variables, 64 * out_.basic_words, out_.rules);
    out_.candidates = ListCandidates(out_);
    out_.relaxation = Relax(out_);
    out_.variable_of = std::move(variables_);
    return std::move(out_);
  }

 private:
  void KeepAll(Relevance& relevance) {
    relevance.facts.assign(task_.facts.size(), true);
    for (ActionId action = 0; action < std::ssize(task_.actions); ++action) {
      if (relevance.actions[action] || task_.actions[action].effects.empty()) continue;
      relevance.actions[action] = true;
      out_.idle.push_back(action);
    }
  }

  void NumberVariables(const Relevance& relevance, bool as_facts) {
    std::vector<bool> derived(task_.facts.size());
    for (const Axiom& axiom : task_.axioms) derived[axiom.head] = true;
    for (FactId fact = 0; fact < std::ssize(task_.facts); ++fact) {
      if (!relevance.facts[fact] || derived[fact]) continue;
      // The places of derived facts are filled with one that no state has.
      if (as_facts) out_.facts.resize(fact, static_cast<FactId>(task_.facts.size()));
      variables_[fact] = static_cast<int>(out_.facts.size());
      out_.facts.push_back(fact);
    }
    out_.basic_words = std::max(1, WordsFor(out_.facts.size()));
    out_.variables = 64 * out_.basic_words;
    for (FactId fact = 0; fact < std::ssize(task_.facts); ++fact) {
      if (relevance.facts[fact] && derived[fact]) variables_[fact] = out_.variables++;
    }
  }

  void AddRule(int head, const std::vector<int>& body) {
    out_.rules.heads.push_back(head);
    out_.rules.bodies.Add(body);
  }

  int Disjunction(const std::vector<Condition>& choices) {
    std::vector<std::vector<int>> bodies;
    for (const Condition& choice : choices) bodies.push_back(Literals(choice));
    SortDistinct(bodies);
    const auto [entry, is_new] = disjunctions_.try_emplace(std::move(bodies), out_.variables);
    if (!is_new) return entry->second;
    for (const std::vector<int>& body : entry->first) AddRule(out_.variables, body);
    return out_.variables++;
  }

  std::vector<int> Literals(const Condition& condition) {
    std::vector<int> literals;
    literals.reserve(condition.positive.size() + condition.negative.size());
    for (const FactId fact : condition.positive) literals.push_back(2 * variables_[fact]);
    for (const FactId fact : condition.negative) literals.push_back(2 * variables_[fact] + 1);
    for (const std::vector<Condition>& choices : condition.any_of) {
      literals.push_back(2 * Disjunction(choices));
    }
    SortDistinct(literals);
    return literals;
  }

  void AppendChanges(const Effect& effect, std::vector<int>& changes) const {
    for (const FactId fact : effect.adds) {
      if (variables_[fact] >= 0) changes.push_back(2 * variables_[fact]);
    }
    for (const FactId fact : effect.deletes) {
      if (variables_[fact] >= 0) changes.push_back(2 * variables_[fact] + 1);
    }
  }

  // Its first effect gathers all that it does without a condition.
  void AddOperator(const Action& action) {
    out_.preconditions.Add(Literals(action.precondition));
    sure_.clear();
    for (const Effect& effect : action.effects) {
      if (effect.condition.IsEmpty()) AppendChanges(effect, sure_);
    }
    SortDistinct(sure_);
    const auto is_overruled = [&](int change) {
      return IsNegative(change) && std::ranges::binary_search(sure_, change ^ 1);
    };
    changes_ = sure_;
    std::erase_if(changes_, is_overruled);
    out_.conditions.Add({});
    out_.changes.Add(changes_);
    for (const Effect& effect : action.effects) {
      if (effect.condition.IsEmpty()) continue;
      changes_.clear();
      AppendChanges(effect, changes_);
      std::erase_if(changes_, is_overruled);
      if (changes_.empty()) continue;
      out_.conditions.Add(Literals(effect.condition));
      out_.changes.Add(changes_);
    }
    out_.first_effect.push_back(out_.changes.size());
  }

  const Task& task_;
  SearchTask out_;
  // By fact; -1 for an irrelevant one.
  std::vector<int> variables_;
  absl::flat_hash_map<std::vector<std::vector<int>>, int> disjunctions_;
  std::vector<int> sure_;
  std::vector<int> changes_;
};

}  // namespace

SearchTask MakeSearchTask(const Task& task) { return Compiler(task).Run(nullptr); }

SearchTask MakeWholeSearchTask(const Task& task, const std::vector<FactId>& aims) {
  return Compiler(task).Run(&aims);
}

}  // namespace diorama::planner
