#include <algorithm>
#include <iterator>
#include <numeric>
#include <utility>

#include "common/status.h"
#include "services/mediator/planner/budget.h"
#include "services/mediator/planner/lifted/matcher.h"
#include "services/mediator/planner/lifted/model.h"
#include "services/mediator/planner/task.h"

namespace diorama::planner {
namespace {

using Kind = Clause::Kind;

// With what the planner will make of them.
constexpr size_t kLiteralBytes = 24;
constexpr size_t kChoiceBytes = 200;
constexpr size_t kEffectBytes = 300;

const Condition kNever = {.any_of = {std::vector<Condition>()}};

// False if it contradicts itself.
bool Tidy(Condition& condition) {
  SortDistinct(condition.positive);
  SortDistinct(condition.negative);
  return std::ranges::none_of(condition.negative, [&](FactId fact) {
    return std::ranges::binary_search(condition.positive, fact);
  });
}

template <typename Item>
void MoveAll(std::vector<Item>& from, std::vector<Item>& to) {
  to.insert(to.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
}

// Makes ground conditions and actions from a model in which all reachable facts are shown.
class Instantiator {
 public:
  Instantiator(Model& model, Budget& budget)
      : model_(model), budget_(budget), matcher_(model, budget) {}

  // `initial_rows` is how many rows each predicate had before any was reached.
  void ListFacts(const std::vector<int>& initial_rows, Task& task) {
    for (int number = 0; number < std::ssize(model_.predicates); ++number) {
      const Predicate& predicate = model_.predicates[number];
      first_fact_.push_back(static_cast<FactId>(task.facts.size()));
      const auto named = model_.predicate_numbers.find(predicate.name);
      if (named == model_.predicate_numbers.end() || named->second != number) continue;
      for (int row = 0; row < predicate.relation.size(); ++row) {
        (predicate.is_static ? task.static_facts : task.facts)
            .push_back(NameAtom(model_, number, predicate.relation.Row(row)));
        if (!predicate.is_static && row < initial_rows[number]) {
          task.certain.Set(first_fact_.back() + row, true);
        }
      }
    }
    task.initial = task.certain;
    for (const std::vector<Pattern>& alternatives : model_.open) {
      for (const FactId fact : task.open.emplace_back(Facts(alternatives))) {
        task.certain.Set(fact, false);
        task.initial.Set(fact, fact == task.open.back().front());
      }
    }
  }

  absl::StatusOr<std::vector<Want>> Wants() {
    std::vector<Want> wants;
    for (const Schema& aim : model_.aims) {
      const int number = model_.predicate_numbers.at(aim.name);
      const Predicate& predicate = model_.predicates[number];
      const bool is_delegation = pddl::HeadOf(aim.name) == "delegated";
      binding_.resize(aim.slots);
      for (int row = 0; row < predicate.relation.size(); ++row) {
        std::ranges::copy(predicate.relation.Row(row), binding_.begin());
        Want want = {.atom = NameAtom(model_, number, predicate.relation.Row(row)),
                     .fact = predicate.is_static ? kAlwaysTrue : first_fact_[number] + row,
                     .character = binding_[0],
                     .delegate = is_delegation ? binding_[aim.parameters.size() - 1] : -1};
        if (!Make(aim.condition, want.goal)) want.goal = kNever;
        const std::string text = ToText(want.atom);
        const size_t begin = text.find('(', 1);
        want.goal_text = text.substr(begin, text.rfind(')', text.size() - 2) + 1 - begin);
        wants.push_back(std::move(want));
        if (!budget_.Spend(30) || !budget_.Allocate(kEffectBytes + 2 * text.size())) {
          return budget_.ToStatus(WhileGrounding(aim));
        }
      }
    }
    return wants;
  }

  // Takes those of `schemas` from the front of `instances`.
  absl::StatusOr<std::vector<Action>> Actions(const std::vector<Schema>& schemas,
                                              Instances& instances) {
    std::vector<Action> actions;
    size_t count = 0;
    for (size_t schema = 0; schema < schemas.size(); ++schema) count += instances[schema].size();
    actions.reserve(count);
    for (int schema = 0; schema < std::ssize(schemas); ++schema, instances.pop_front()) {
      const Relation& relation = instances.front();
      std::vector<int> rows(relation.size());
      std::iota(rows.begin(), rows.end(), 0);
      std::ranges::sort(rows, [&](int a, int b) { return relation.Row(a) < relation.Row(b); });
      binding_.resize(schemas[schema].slots);
      for (const int row : rows) {
        std::ranges::copy(relation.Row(row), binding_.begin());
        Action action = {schema, {relation.Row(row).begin(), relation.Row(row).end()}};
        if (Fill(schemas[schema], action)) actions.push_back(std::move(action));
        if (!budget_.Spend(30)) return budget_.ToStatus(WhileGrounding(schemas[schema]));
      }
    }
    return actions;
  }

  absl::StatusOr<Condition> Goal() {
    binding_.resize(model_.goal.slots);
    Condition goal;
    if (!Make(model_.goal.condition, goal)) goal = kNever;
    RETURN_IF_ERROR(budget_.ToStatus(WhileGrounding(model_.goal)));
    return goal;
  }

 private:
  // -1 if it can never be true.
  FactId FactOf(const Pattern& atom) {
    budget_.Spend(3);
    const int row = model_.RelationOf(atom).Find(Substitute(atom, binding_));
    return row < 0 ? -1 : first_fact_[atom.predicate] + row;
  }

  // These are false if the clause can never hold.
  bool Make(const Clause& clause, Condition& condition) {
    return Conjoin(clause, condition) && Tidy(condition);
  }

  bool Conjoin(const Clause& clause, Condition& condition) {
    budget_.Spend(1);
    const auto conjoin = [&](const Clause& part) { return Conjoin(part, condition); };
    if (clause.kind == Kind::kAnd) return std::ranges::all_of(clause.parts, conjoin);
    if (clause.kind == Kind::kForall) {
      return matcher_.ForEach(clause.query, binding_, [&] { return conjoin(clause.parts[0]); });
    }
    if (clause.kind != Kind::kLiteral) return ConjoinChoices(clause, condition);
    if (model_.IsStatic(clause.atom)) return matcher_.Holds(clause, binding_);
    const FactId fact = FactOf(clause.atom);
    if (fact < 0) return clause.negated;
    std::vector<FactId>& facts = clause.negated ? condition.negative : condition.positive;
    if (facts.empty()) facts.reserve(6);
    facts.push_back(fact);
    return budget_.Allocate(kLiteralBytes);
  }

  bool ConjoinChoices(const Clause& clause, Condition& condition) {
    std::vector<Condition> choices;
    // False if the part always holds, which decides it.
    const auto add = [&](const Clause& part) {
      Condition choice;
      if (!Make(part, choice)) return true;
      if (choice.IsEmpty()) return false;
      if (choice.positive.empty() && choice.negative.empty() && choice.any_of.size() == 1) {
        MoveAll(choice.any_of[0], choices);
      } else {
        choices.push_back(std::move(choice));
      }
      return true;
    };
    const auto add_instance = [&] {
      return add(clause.parts[0]) && budget_.Fits(choices.size() * kChoiceBytes);
    };
    const bool open = clause.kind == Kind::kOr
                          ? std::ranges::all_of(clause.parts, add)
                          : matcher_.ForEach(clause.query, binding_, add_instance);
    if (!open) return true;
    if (choices.empty()) return false;
    if (choices.size() > 1) {
      budget_.Allocate(choices.size() * kChoiceBytes);
      condition.any_of.push_back(std::move(choices));
    } else {
      MoveAll(choices[0].positive, condition.positive);
      MoveAll(choices[0].negative, condition.negative);
      MoveAll(choices[0].any_of, condition.any_of);
    }
    return true;
  }

  std::vector<FactId> Facts(const std::vector<Pattern>& atoms) {
    std::vector<FactId> facts;
    facts.reserve(atoms.size());
    for (const Pattern& atom : atoms) {
      if (const FactId fact = FactOf(atom); fact >= 0) facts.push_back(fact);
    }
    budget_.Allocate(atoms.size() * kLiteralBytes);
    return facts;
  }

  bool Fill(const Schema& schema, Action& action) {
    if (!Make(schema.condition, action.precondition)) return false;
    action.cost = CostOf(model_, schema, binding_);
    for (const Term term : schema.agents) {
      const ObjectId agent = term < 0 ? binding_[~term] : term;
      if (std::ranges::count(action.agents, agent) == 0) action.agents.push_back(agent);
    }
    for (int source = 0; source < std::ssize(schema.effects); ++source) {
      const EffectSchema& written = schema.effects[source];
      matcher_.ForEach(written.query, binding_, [&] {
        Effect effect = {.source = source};
        if (!Make(written.condition, effect.condition)) return true;
        effect.adds = Facts(written.adds);
        effect.deletes = Facts(written.deletes);
        if (effect.adds.empty() && effect.deletes.empty()) return true;
        action.effects.push_back(std::move(effect));
        return action.effects.size() == 1 || budget_.Allocate(kEffectBytes);
      });
    }
    return true;
  }

  Model& model_;
  Budget& budget_;
  Matcher matcher_;
  // By predicate. Its facts follow in the order of its rows.
  std::vector<FactId> first_fact_;
  Binding binding_;
};

}  // namespace

absl::StatusOr<Task> Ground(std::shared_ptr<const pddl::LiftedTask> lifted, const Limits& limits) {
  Budget budget(limits);
  Model model = MakeModel(*lifted, budget);
  RETURN_IF_ERROR(budget.ToStatus("while sorting objects into types"));
  std::vector<int> initial_rows;
  for (const Predicate& one : model.predicates) initial_rows.push_back(one.relation.size());
  ASSIGN_OR_RETURN(Instances instances, Reach(model, budget));

  Task task = {.lifted = std::move(lifted), .objects = model.objects};
  Instantiator instantiator(model, budget);
  instantiator.ListFacts(initial_rows, task);
  ASSIGN_OR_RETURN(task.actions, instantiator.Actions(model.actions, instances));
  ASSIGN_OR_RETURN(task.triggers, instantiator.Actions(model.triggers, instances));
  ASSIGN_OR_RETURN(std::vector<Action> rules, instantiator.Actions(model.derivations, instances));
  for (Action& rule : rules) {
    task.axioms.push_back({rule.effects[0].adds[0], std::move(rule.precondition),
                           model.derivations[rule.schema].stratum});
  }
  ASSIGN_OR_RETURN(task.goal, instantiator.Goal());
  ASSIGN_OR_RETURN(task.wants, instantiator.Wants());
  Settle(task, task.initial, budget);
  RETURN_IF_ERROR(budget.ToStatus("while deriving the initial state"));
  return task;
}

}  // namespace diorama::planner
