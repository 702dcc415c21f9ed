#include "services/mediator/planner/lifted/model.h"

#include <algorithm>
#include <map>
#include <utility>

namespace diorama::planner {
namespace {

using Kind = Clause::Kind;

constexpr int kEquality = 0;

class ModelBuilder {
 public:
  ModelBuilder(const pddl::LiftedTask& task, Budget& budget) : task_(task), budget_(budget) {}

  Model Run() {
    const pddl::Domain& domain = task_.domain;
    model_.minimizes_cost = task_.problem.minimizes_cost;
    NumberObjects();
    NumberPredicates();
    LoadInitialState();
    for (const pddl::Action& one : domain.actions) model_.actions.push_back(Number(one));
    for (const pddl::Action& one : domain.triggers) model_.triggers.push_back(Number(one));
    for (const pddl::Derivation& one : domain.derivations)
      model_.derivations.push_back(Number(one));
    std::ranges::stable_sort(model_.derivations, {}, &Schema::stratum);
    model_.goal = Begin("goal", {}, task_.problem.goal);
    model_.goal.slots = slots_;
    for (const pddl::Aim& aim : domain.aims) {
      model_.aims.push_back(Begin(aim.pattern.name, aim.pattern.parameters, aim.goal));
      model_.aims.back().slots = slots_;
    }
    return std::move(model_);
  }

 private:
  void NumberObjects() {
    for (const pddl::TypedName& type : task_.domain.types) {
      for (const std::string& parent : type.types) subtypes_[parent].push_back(type.name);
    }
    for (const pddl::TypedName& object : AllObjects(task_)) {
      for (const std::string& type : object.types) members_[type].push_back(model_.objects.size());
      model_.object_numbers[object.name] = model_.objects.size();
      model_.objects.push_back(object.name);
    }
  }

  int NumberOf(const std::string& name, size_t arity,
               absl::flat_hash_map<std::string, int>& numbers) {
    const auto [entry, is_new] = numbers.try_emplace(name, model_.predicates.size());
    if (is_new) model_.predicates.push_back({name, Relation(arity)});
    return entry->second;
  }

  void NumberPredicates() {
    model_.predicates.push_back({"=", Relation(2)});
    for (const pddl::Signature& predicate : task_.domain.predicates) {
      NumberOf(predicate.name, predicate.parameters.size(), model_.predicate_numbers);
    }
    const auto mark_changing = [&](const std::string& name) {
      model_.predicates[model_.predicate_numbers.at(name)].is_static = false;
    };
    for (const pddl::Derivation& rule : task_.domain.derivations) mark_changing(rule.head.name);
    for (const std::vector<pddl::Atom>& alternatives : task_.problem.open) {
      for (const pddl::Atom& atom : alternatives) mark_changing(atom.predicate);
    }
    for (const auto* actions : {&task_.domain.actions, &task_.domain.triggers}) {
      for (const pddl::Action& action : *actions) {
        for (const pddl::Effect& effect : action.effects) {
          for (const pddl::Atom& atom : effect.adds) mark_changing(atom.predicate);
          for (const pddl::Atom& atom : effect.deletes) mark_changing(atom.predicate);
        }
      }
    }
  }

  int Load(const Pattern& fact) {
    Relation& relation = model_.RelationOf(fact);
    const int row = relation.Insert(fact.terms);
    if (model_.IsStatic(fact)) relation.Show(row);
    return row;
  }

  void LoadInitialState() {
    for (const pddl::Atom& atom : task_.problem.init) Load(Number(atom));
    for (const std::vector<pddl::Atom>& alternatives : task_.problem.open) {
      std::vector<Pattern>& facts = model_.open.emplace_back();
      for (const pddl::Atom& atom : alternatives) Load(facts.emplace_back(Number(atom)));
    }
    for (const pddl::FunctionValue& value : task_.problem.values) {
      const Pattern term = Number(value.term, function_numbers_);
      const int row = Load(term);
      Predicate& function = model_.predicates[term.predicate];
      function.values.resize(function.relation.size());
      function.values[row] = value.value;
    }
    for (int one = 0; one < std::ssize(model_.objects); ++one) Load({kEquality, {one, one}});
  }

  const Range* RangeOf(const std::vector<std::string>& types) {
    const Range*& known = ranges_[types];
    if (known != nullptr) return known;
    if (!model_.ranges.empty() && !budget_.ok()) return model_.ranges[0].get();
    Range& range = *model_.ranges.emplace_back(std::make_unique<Range>());
    const bool everything = std::ranges::find(types, pddl::kRootType) != types.end();
    range.contains.assign(model_.objects.size(), everything);
    std::vector<std::string> open = types;
    absl::flat_hash_map<std::string, bool> seen;
    while (!everything && !open.empty()) {
      const std::string type = std::move(open.back());
      open.pop_back();
      if (std::exchange(seen[type], true)) continue;
      for (const int object : members_[type]) range.contains[object] = true;
      open.insert(open.end(), subtypes_[type].begin(), subtypes_[type].end());
      budget_.Spend(10 * (1 + std::ssize(subtypes_[type])));
    }
    for (int object = 0; object < std::ssize(model_.objects); ++object) {
      if (range.contains[object]) range.objects.push_back(object);
    }
    budget_.Spend(std::ssize(model_.objects));
    budget_.Allocate(model_.objects.size() / 8 + range.objects.size() * sizeof(int));
    return known = &range;
  }

  std::vector<Variable> Bind(const std::vector<pddl::TypedName>& names) {
    std::vector<Variable> variables;
    for (const pddl::TypedName& name : names) {
      variables.push_back({static_cast<int>(slots_++), RangeOf(name.types), &name});
      scope_.push_back(variables.back());
    }
    return variables;
  }

  Term NumberTerm(const std::string& term) {
    for (size_t i = scope_.size(); i-- > 0;) {
      if (scope_[i].source->name == term) return ~scope_[i].slot;
    }
    return model_.object_numbers.at(term);
  }

  Pattern Number(const pddl::Atom& atom, absl::flat_hash_map<std::string, int>& numbers) {
    Pattern pattern = {atom.predicate == "="
                           ? kEquality
                           : NumberOf(atom.predicate, atom.arguments.size(), numbers)};
    for (const std::string& term : atom.arguments) pattern.terms.push_back(NumberTerm(term));
    return pattern;
  }

  Pattern Number(const pddl::Atom& atom) { return Number(atom, model_.predicate_numbers); }

  // Adds the literals without which `clause` cannot have the truth value `wanted`.
  void AddGuards(const Clause& clause, bool wanted, Query& query) const {
    if (clause.kind == (wanted ? Kind::kAnd : Kind::kOr)) {
      for (const Clause& part : clause.parts) AddGuards(part, wanted, query);
    } else if (clause.kind == Kind::kLiteral && clause.negated != wanted) {
      query.required.push_back(clause.atom);
    } else if (clause.kind == Kind::kLiteral && model_.IsStatic(clause.atom)) {
      query.excluded.push_back(clause.atom);
    }
  }

  Clause Number(const pddl::Formula& formula, bool negated) {
    using Written = pddl::Formula::Kind;
    if (formula.kind == Written::kNot) return Number(formula.parts[0], !negated);
    Clause clause = {.negated = negated, .source = &formula};
    if (formula.kind == Written::kAtom || formula.kind == Written::kEquals) {
      clause.kind = Kind::kLiteral;
      clause.atom = Number(formula.atom);
    } else if (formula.kind == Written::kExists || formula.kind == Written::kForall) {
      clause.kind = (formula.kind == Written::kExists) != negated ? Kind::kExists : Kind::kForall;
      clause.query.variables = Bind(formula.variables);
      clause.parts.push_back(Number(formula.parts[0], negated));
      AddGuards(clause.parts[0], clause.kind == Kind::kExists, clause.query);
      scope_.resize(scope_.size() - formula.variables.size());
    } else {
      clause.kind = (formula.kind == Written::kAnd) != negated ? Kind::kAnd : Kind::kOr;
      for (const pddl::Formula& part : formula.parts) {
        const bool premise = formula.kind == Written::kImply && clause.parts.empty();
        clause.parts.push_back(Number(part, negated != premise));
      }
    }
    return clause;
  }

  Schema Begin(const std::string& name, const std::vector<pddl::TypedName>& parameters,
               const pddl::Formula& condition) {
    scope_.clear();
    slots_ = 0;
    Schema schema = {.name = name, .parameters = Bind(parameters)};
    schema.condition.parts.push_back(Number(condition, false));
    return schema;
  }

  Schema Number(const pddl::Action& action) {
    Schema schema = Begin(action.name, action.parameters, action.precondition);
    schema.fixed_cost = action.fixed_cost;
    for (const std::string& agent : action.agents) schema.agents.push_back(NumberTerm(agent));
    for (const pddl::Atom& term : action.cost_functions) {
      schema.cost_functions.push_back(Number(term, function_numbers_));
      schema.condition.parts.push_back({Kind::kLiteral, schema.cost_functions.back()});
    }
    for (const pddl::Effect& written : action.effects) {
      EffectSchema& effect = schema.effects.emplace_back();
      effect.query.variables = Bind(written.variables);
      effect.condition = Number(written.condition, false);
      if (!written.variables.empty()) AddGuards(effect.condition, true, effect.query);
      for (const pddl::Atom& atom : written.adds) effect.adds.push_back(Number(atom));
      for (const pddl::Atom& atom : written.deletes) effect.deletes.push_back(Number(atom));
      scope_.resize(schema.parameters.size());
    }
    schema.slots = slots_;
    return schema;
  }

  Schema Number(const pddl::Derivation& rule) {
    Schema schema = Begin(rule.head.name, rule.head.parameters, rule.body);
    Pattern head = {model_.predicate_numbers.at(rule.head.name)};
    for (const Variable& parameter : schema.parameters) head.terms.push_back(~parameter.slot);
    schema.effects.push_back({.adds = {head}});
    schema.stratum = rule.stratum;
    schema.slots = slots_;
    return schema;
  }

  const pddl::LiftedTask& task_;
  Budget& budget_;
  Model model_;
  absl::flat_hash_map<std::string, int> function_numbers_;
  absl::flat_hash_map<std::string, std::vector<std::string>> subtypes_;
  absl::flat_hash_map<std::string, std::vector<int>> members_;
  std::map<std::vector<std::string>, const Range*> ranges_;
  std::vector<Variable> scope_;
  size_t slots_ = 0;
};

}  // namespace

Model MakeModel(const pddl::LiftedTask& task, Budget& budget) {
  return ModelBuilder(task, budget).Run();
}

pddl::Atom NameAtom(const Model& model, int predicate, absl::Span<const int> objects) {
  pddl::Atom atom = {model.predicates[predicate].name};
  atom.arguments.reserve(objects.size());
  for (const int object : objects) atom.arguments.push_back(model.objects[object]);
  return atom;
}

double CostOf(const Model& model, const Schema& action, const Binding& binding) {
  if (!model.minimizes_cost) return 1;
  double cost = action.fixed_cost;
  for (const Pattern& term : action.cost_functions) {
    const Predicate& function = model.predicates[term.predicate];
    cost += function.values[function.relation.Find(Substitute(term, binding))];
  }
  return cost;
}

}  // namespace diorama::planner
