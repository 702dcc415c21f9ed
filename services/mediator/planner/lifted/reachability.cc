
#include <algorithm>
#include <deque>
#include <utility>

#include "common/utf8.h"
#include "services/mediator/planner/lifted/matcher.h"

namespace diorama::planner {
namespace {

// What an instance and a fact will take in the task and its planner, besides their conditions and
// effects. Charging it now refuses a huge task before it is built.
constexpr size_t kInstanceBytes = 400;
constexpr size_t kFactBytes = 250;

bool IsPlain(const EffectSchema& effect) {
  return effect.query.variables.empty() && effect.condition.kind == Clause::Kind::kAnd &&
         effect.condition.parts.empty();
}

class ReachabilitySearch {
 public:
  ReachabilitySearch(Model& model, Budget& budget)
      : model_(model), budget_(budget), matcher_(model, budget) {}

  absl::StatusOr<Instances> Run() {
    const size_t predicates = model_.predicates.size();
    for (size_t predicate = 0; predicate < predicates; ++predicate) {
      const Predicate& known = model_.predicates[predicate];
      for (int row = 0; !known.is_static && row < known.relation.size(); ++row) {
        queue_.emplace_back(predicate, row);
      }
    }
    for (const auto* schemas : {&model_.actions, &model_.triggers, &model_.derivations}) {
      for (const Schema& schema : *schemas) AddRules(schema);
    }
    if (!Saturate()) return budget_.ToStatus(WhileGrounding(*current_));

    Instances instances;
    for (size_t next = predicates; next < model_.predicates.size(); ++next) {
      instances.push_back(std::move(model_.predicates[next].relation));
    }
    model_.predicates.erase(model_.predicates.begin() + predicates, model_.predicates.end());
    return instances;
  }

 private:
  // Each answer to `query` is an instance of `schema`, or if it is set, of `effect`.
  struct Rule {
    Query query;
    const Schema* schema = nullptr;
    const EffectSchema* effect = nullptr;
    // A predicate of its own holds the schema's instances.
    Pattern instance;
  };

  struct Watch {
    const Rule* rule = nullptr;
    int atom = 0;
  };

  void AddRules(const Schema& schema) {
    Pattern instance = {static_cast<int>(model_.predicates.size())};
    for (const Variable& parameter : schema.parameters) instance.terms.push_back(~parameter.slot);
    model_.predicates.push_back({schema.name, Relation(instance.terms.size()), false});
    binding_.resize(std::max(binding_.size(), schema.slots));
    const auto add = [&](const Query& base, const Clause& condition, const EffectSchema* effect) {
      if (!budget_.ok()) return;
      current_ = &schema;
      for (Query& query : Alternatives(model_, base, condition)) {
        budget_.Allocate(sizeof(Rule) + 80 * (query.required.size() + query.variables.size()));
        rules_.push_back({std::move(query), &schema, effect, instance});
      }
    };
    add({schema.parameters}, schema.condition, nullptr);
    for (const EffectSchema& effect : schema.effects) {
      if (effect.adds.empty() || IsPlain(effect)) continue;
      Query base = {schema.parameters, {instance}};
      base.variables.insert(base.variables.end(), effect.query.variables.begin(),
                            effect.query.variables.end());
      add(base, effect.condition, &effect);
    }
  }

  // A combination of rows is joined once, when the last of them is shown.
  bool Saturate() {
    watches_.resize(model_.predicates.size());
    std::vector<const Rule*> unconditional;
    for (const Rule& rule : rules_) {
      bool waits = false;
      for (int atom = 0; atom < std::ssize(rule.query.required); ++atom) {
        if (model_.IsStatic(rule.query.required[atom])) continue;
        watches_[rule.query.required[atom].predicate].push_back({&rule, atom});
        waits = true;
      }
      if (!waits) unconditional.push_back(&rule);
    }
    if (!budget_.ok()) return false;
    for (const Rule* rule : unconditional) {
      current_ = rule->schema;
      if (!matcher_.ForEach(rule->query, binding_, [&] { return Fire(*rule); })) return false;
    }
    for (; !queue_.empty(); queue_.pop_front()) {
      const auto [predicate, row] = queue_.front();
      model_.predicates[predicate].relation.Show(row);
      for (const Watch& watch : watches_[predicate]) {
        current_ = watch.rule->schema;
        const auto fire = [&] { return Fire(*watch.rule); };
        if (!matcher_.ForEachWith(watch.rule->query, watch.atom, row, binding_, fire)) return false;
      }
    }
    return budget_.ok();
  }

  // MayHold() binds only the variables of universal quantifiers, which no rule's query has.
  bool Fire(const Rule& rule) {
    if (rule.effect != nullptr) {
      if (matcher_.MayHold(rule.effect->condition, binding_)) AddFacts(*rule.effect);
    } else if (model_.RelationOf(rule.instance).Find(Substitute(rule.instance, binding_)) < 0 &&
               matcher_.MayHold(rule.schema->condition, binding_)) {
      Add(rule.instance, kInstanceBytes);
      for (const EffectSchema& effect : rule.schema->effects) {
        if (IsPlain(effect)) AddFacts(effect);
      }
    }
    return budget_.Spend(4);
  }

  void AddFacts(const EffectSchema& effect) {
    for (const Pattern& atom : effect.adds) Add(atom, kFactBytes + 32 * atom.terms.size());
  }

  void Add(const Pattern& atom, size_t bytes) {
    Relation& relation = model_.RelationOf(atom);
    const int rows = relation.size();
    budget_.Spend(4);
    if (relation.Insert(Substitute(atom, binding_)) < rows) return;
    queue_.emplace_back(atom.predicate, rows);
    budget_.Allocate(bytes + relation.RowBytes());
  }

  Model& model_;
  Budget& budget_;
  Matcher matcher_;
  std::deque<Rule> rules_;
  std::vector<std::vector<Watch>> watches_;
  // The predicates and rows that are yet to be shown.
  std::deque<std::pair<int, int>> queue_;
  Binding binding_;
  const Schema* current_ = &model_.goal;
};

}  // namespace

absl::StatusOr<Instances> Reach(Model& model, Budget& budget) {
  return ReachabilitySearch(model, budget).Run();
}

std::string WhileGrounding(const Schema& schema) {
  return "while grounding " + Quoted(schema.name) +
         "; give it fewer variables or narrower types, or raise the limit";
}

}  // namespace diorama::planner
