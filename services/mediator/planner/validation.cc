#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/status.h"
#include "common/words.h"
#include "services/mediator/pddl/syntax.h"
#include "services/mediator/planner/budget.h"
#include "services/mediator/planner/lifted/matcher.h"
#include "services/mediator/planner/lifted/model.h"
#include "services/mediator/planner/task.h"

namespace diorama::planner {
namespace {

using Kind = Clause::Kind;

constexpr size_t kMaxQuotedBytes = 600;
constexpr int64_t kWorkPerListedStep = 2'000;
constexpr size_t kMaxNamesCompared = 5'000;

void Replace(const std::string& variable, const std::string& object, pddl::Formula& formula) {
  if (std::ranges::count(formula.variables, variable, &pddl::TypedName::name) > 0) return;
  std::ranges::replace(formula.atom.arguments, variable, object);
  for (pddl::Formula& part : formula.parts) Replace(variable, object, part);
}

std::string Unknown(const std::string& kind, const std::string& name,
                    const std::vector<std::string>& known) {
  return "there is no " + kind + " " + Quoted(name) +
         (known.size() > kMaxNamesCompared ? "" : DidYouMean(Suggest(name, known)));
}

// Makes true each conjunct of `clause` that mentions one of `predicates`. False if none does.
bool Waive(Clause& clause, const std::vector<std::string>& predicates) {
  if (clause.kind == Kind::kAnd) {
    bool waived = false;
    for (Clause& part : clause.parts) waived |= Waive(part, predicates);
    return waived;
  }
  if (clause.source == nullptr || !Mentions(*clause.source, predicates)) return false;
  clause = {};
  return true;
}

// Takes steps in a lifted task. The state is the model's shown rows. Once the budget is spent, its
// answers mean nothing.
class Simulation {
 public:
  // Only static facts are true until one of the next two is called.
  Simulation(const pddl::LiftedTask& task, Budget& budget)
      : budget_(budget), model_(MakeModel(task, budget)), matcher_(model_, budget) {
    binding_.resize(model_.goal.slots);
    for (const auto* schemas : {&model_.actions, &model_.triggers, &model_.derivations}) {
      for (const Schema& schema : *schemas)
        binding_.resize(std::max(binding_.size(), schema.slots));
    }
    for (const Schema& action : model_.actions) actions_[action.name] = &action;
    for (const auto* schemas : {&model_.triggers, &model_.derivations}) {
      for (const Schema& one : *schemas)
        queries_[&one] = Alternatives(model_, {one.parameters}, one.condition);
    }
  }

  void Start() {
    for (Predicate& predicate : model_.predicates) {
      for (int row = 0; row < predicate.relation.size(); ++row) predicate.relation.Show(row);
    }
    for (const std::vector<Pattern>& alternatives : model_.open) {
      for (const Pattern& other : absl::MakeSpan(alternatives).subspan(1)) {
        model_.RelationOf(other).Hide(model_.RelationOf(other).Find(other.terms));
      }
    }
    Settle();
  }

  // A derived fact is assumed like any other.
  void Assume(const pddl::Atom& fact) {
    Tuple objects;
    for (const std::string& name : fact.arguments)
      objects.push_back(model_.object_numbers.at(name));
    Relation& relation = model_.predicates[model_.predicate_numbers.at(fact.predicate)].relation;
    relation.Show(relation.Insert(objects));
  }

  // Empty if it can be taken.
  std::string WhyNot(const pddl::Step& step) {
    const auto found = actions_.find(step.action);
    if (found == actions_.end())
      return Unknown("action", step.action, pddl::NamesOf(model_.actions));
    const Schema& action = *found->second;
    if (const size_t count = action.parameters.size(); count != step.arguments.size()) {
      return absl::StrCat(Quoted(action.name), " takes ", Counted(count, "argument"), ", not ",
                          step.arguments.size());
    }
    for (const Variable& parameter : action.parameters) {
      const std::string& name = step.arguments[parameter.slot];
      const auto object = model_.object_numbers.find(name);
      if (object == model_.object_numbers.end()) return Unknown("object", name, model_.objects);
      if (!parameter.range->contains[object->second]) {
        return absl::StrCat(Quoted(name), " is not of the type ",
                            absl::StrJoin(parameter.source->types, " or "), ", as ",
                            parameter.source->name, " must be");
      }
      binding_[parameter.slot] = object->second;
    }
    allowed_ = &action;
    return Explain(action.condition, action.parameters);
  }

  // Takes the step that WhyNot() has just allowed, and returns its cost.
  double TakeAllowedStep() {
    const double cost = CostOf(model_, *allowed_, binding_);
    ApplyEffects(*allowed_);
    Settle();
    return cost;
  }

  std::vector<pddl::Step> StepsBarredOnlyBy(const std::vector<std::string>& predicates) {
    std::vector<pddl::Step> steps;
    for (const Schema& action : model_.actions) {
      Clause eased = action.condition;
      if (!Waive(eased, predicates)) continue;
      // Its own, since a matcher remembers queries by their addresses.
      Matcher matcher(model_, budget_);
      for (const Query& query : Alternatives(model_, {action.parameters}, eased)) {
        matcher.ForEach(query, binding_, [&] {
          Binding own = binding_;
          if (!matcher.Holds(eased, own) || matcher.Holds(action.condition, own)) return true;
          if (!budget_.Spend(kWorkPerListedStep)) return false;
          pddl::Step& step = steps.emplace_back(pddl::Step{action.name});
          for (const Variable& parameter : action.parameters)
            step.arguments.push_back(model_.objects[binding_[parameter.slot]]);
          return true;
        });
      }
    }
    return steps;
  }

  // Empty if the goal holds.
  std::string WhyNotGoal() { return Explain(model_.goal.condition, {}); }

 private:
  // `clause` does not hold. This names the smallest part of it that is to blame.
  std::string Explain(const Clause& clause, std::vector<Variable> bound) {
    const auto holds = [&](const Clause& part) { return matcher_.Holds(part, binding_); };
    if (clause.kind == Kind::kAnd) {
      const auto failing = std::ranges::find_if_not(clause.parts, holds);
      return failing == clause.parts.end() ? "" : Explain(*failing, std::move(bound));
    }
    if (clause.kind == Kind::kForall) {
      matcher_.ForEach(clause.query, binding_, [&] { return holds(clause.parts[0]); });
      bound.insert(bound.end(), clause.query.variables.begin(), clause.query.variables.end());
      return Explain(clause.parts[0], std::move(bound));
    }
    if (!budget_.ok()) return "";
    if (clause.source == nullptr) {
      const Tuple objects = Substitute(clause.atom, binding_);
      return "its cost " + ToText(NameAtom(model_, clause.atom.predicate, objects)) +
             " has no value";
    }
    pddl::Formula formula = *clause.source;
    for (size_t i = bound.size(); i-- > 0;) {
      Replace(bound[i].source->name, model_.objects[binding_[bound[i].slot]], formula);
    }
    std::string text = clause.negated ? "(not " + ToText(formula) + ")" : ToText(formula);
    if (text.size() > kMaxQuotedBytes)
      text = text.substr(0, text.rfind(' ', kMaxQuotedBytes)) + " …";
    return text + " does not hold";
  }

  // Whether anything changed.
  bool ApplyEffects(const Schema& schema) {
    // By predicate and row. An add beats a delete.
    absl::flat_hash_map<std::pair<int, int>, bool> values;
    std::vector<std::pair<int, int>> order;
    const auto note = [&](const Pattern& atom, bool value) {
      Relation& relation = model_.RelationOf(atom);
      const int rows = relation.size();
      const std::pair<int, int> fact = {atom.predicate,
                                        relation.Insert(Substitute(atom, binding_))};
      if (fact.second == rows) budget_.Allocate(relation.RowBytes() + 64);
      const auto [entry, is_new] = values.try_emplace(fact, value);
      if (is_new) order.push_back(fact);
      entry->second |= value;
      budget_.Spend(8);
    };
    for (const EffectSchema& effect : schema.effects) {
      matcher_.ForEach(effect.query, binding_, [&] {
        if (!matcher_.Holds(effect.condition, binding_)) return true;
        for (const Pattern& atom : effect.adds) note(atom, true);
        for (const Pattern& atom : effect.deletes) note(atom, false);
        return true;
      });
    }
    bool changed = false;
    for (const auto& [predicate, row] : order) {
      Relation& relation = model_.predicates[predicate].relation;
      const bool value = values.at({predicate, row});
      changed |= relation.IsShown(row) != value;
      value ? relation.Show(row) : relation.Hide(row);
    }
    return changed;
  }

  void Derive() {
    const std::vector<Schema>& rules = model_.derivations;
    for (const Schema& rule : rules) {
      Relation& relation = model_.RelationOf(rule.effects[0].adds[0]);
      if (!budget_.Spend(1 + relation.size())) return;
      for (int row = 0; row < relation.size(); ++row) relation.Hide(row);
    }
    for (size_t begin = 0, end = 0; begin < rules.size(); begin = end) {
      while (end < rules.size() && rules[end].stratum == rules[begin].stratum) ++end;
      for (bool grew = true; grew;) {
        grew = false;
        for (size_t i = begin; i < end; ++i) grew |= DeriveOnce(rules[i]);
      }
    }
  }

  bool DeriveOnce(const Schema& rule) {
    const Pattern& head = rule.effects[0].adds[0];
    Relation& relation = model_.RelationOf(head);
    std::vector<int> derived;
    for (const Query& query : queries_[&rule]) {
      matcher_.ForEach(query, binding_, [&] {
        const Tuple tuple = Substitute(head, binding_);
        if (relation.Shows(tuple)) return true;
        // A copy, since the body binds anew the variables that the query is going through.
        Binding own = binding_;
        if (!matcher_.Holds(rule.condition, own)) return true;
        const int rows = relation.size();
        derived.push_back(relation.Insert(tuple));
        return (derived.back() < rows || budget_.Allocate(relation.RowBytes())) &&
               budget_.Fits(derived.size() * 2 * sizeof(int));
      });
    }
    for (const int row : derived) relation.Show(row);
    return !derived.empty() && budget_.ok();
  }

  // In the order of their arguments, as a ground task fires them.
  bool FireInOrder(const Schema& schema) {
    bool changed = false;
    for (std::optional<Binding> last; budget_.ok();) {
      std::optional<Binding> next;
      for (const Query& query : queries_[&schema]) {
        matcher_.ForEach(query, binding_, [&] {
          Binding arguments(binding_.begin(), binding_.begin() + schema.parameters.size());
          if ((last && arguments <= *last) || (next && arguments >= *next)) return true;
          Binding own = binding_;
          if (matcher_.Holds(schema.condition, own)) next = std::move(arguments);
          return true;
        });
      }
      if (!next) break;
      std::ranges::copy(*next, binding_.begin());
      last = std::move(next);
      if (!ApplyEffects(schema)) continue;
      Derive();
      changed = true;
    }
    return changed;
  }

  void Settle() {
    Derive();
    FireInRounds(model_.triggers.size(), [&](size_t i) { return FireInOrder(model_.triggers[i]); });
  }

  Budget& budget_;
  Model model_;
  Matcher matcher_;
  absl::flat_hash_map<std::string, const Schema*> actions_;
  // For each derivation and trigger, the queries that find its candidates.
  std::map<const Schema*, std::vector<Query>> queries_;
  const Schema* allowed_ = nullptr;
  Binding binding_;
};

}  // namespace

absl::StatusOr<Verdict> Validate(const pddl::LiftedTask& task, const std::vector<pddl::Step>& plan,
                                 const Limits& limits) {
  Budget budget(limits);
  Simulation simulation(task, budget);
  RETURN_IF_ERROR(budget.ToStatus("while sorting objects into types"));
  simulation.Start();
  Verdict verdict;
  for (int number = 1; number <= std::ssize(plan); ++number) {
    const std::string reason = simulation.WhyNot(plan[number - 1]);
    if (!budget.Spend(10)) return budget.ToStatus(absl::StrCat("while checking step ", number));
    if (!reason.empty()) {
      verdict.reason = absl::StrCat("step ", number, ", ", ToText(plan[number - 1]), ": ", reason);
      return verdict;
    }
    verdict.cost += simulation.TakeAllowedStep();
  }
  const std::string reason = simulation.WhyNotGoal();
  RETURN_IF_ERROR(budget.ToStatus("while checking the goal"));
  verdict.valid = reason.empty();
  if (!verdict.valid) {
    verdict.reason =
        absl::StrCat("the goal is not reached after ", Counted(plan.size(), "step"), ": ", reason);
  }
  return verdict;
}

std::string WhyNot(const Task& task, const State& state, const pddl::Step& step) {
  // About a second. A step that grounding left out may have a condition too large to go through.
  const Limits limits = {.work = 100'000'000};
  Budget budget(limits);
  Simulation simulation(*task.lifted, budget);
  for (const FactId fact : state.Facts()) simulation.Assume(task.facts[fact]);
  const std::string reason = simulation.WhyNot(step);
  return budget.ok() ? reason : "its precondition is too large to check";
}

std::vector<pddl::Step> StepsBarredOnlyBy(const Task& task, const State& state,
                                          const std::vector<std::string>& predicates) {
  const Limits limits = {.work = 500'000};
  Budget budget(limits);
  Simulation simulation(*task.lifted, budget);
  if (!budget.ok()) return {};
  for (const FactId fact : state.Facts()) simulation.Assume(task.facts[fact]);
  return simulation.StepsBarredOnlyBy(predicates);
}

}  // namespace diorama::planner
