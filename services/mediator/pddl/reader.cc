#include "services/mediator/pddl/reader.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "common/status.h"
#include "common/utf8.h"
#include "common/words.h"
#include "services/mediator/pddl/diagnostics.h"
#include "services/mediator/pddl/expression.h"
#include "services/mediator/pddl/expression_variables.h"
#include "services/mediator/pddl/formula_reader.h"
#include "services/mediator/pddl/syntax.h"
#include "services/mediator/pddl/vocabulary.h"

namespace diorama::pddl {
namespace {

using Names = std::vector<std::string>;

const std::map<std::string, std::string> kUnsupported = {
    {":durative-action", "durative actions are not supported; write an :action, with no duration"},
    {":process", "processes are not supported; write an :action"},
    {":event", "events are not supported; write an :action"},
    {":constraints", "trajectory constraints are not supported; use preconditions and the goal"},
    {":task", "hierarchical tasks are not supported; write actions and a goal"},
    {":method", "hierarchical methods are not supported; write actions and a goal"},
    {":htn", "hierarchical tasks are not supported; write actions and a goal"},
};

// The "(define (KIND name) section…)" of a file.
struct Definition {
  const Expression* whole = nullptr;
  std::string name;
  std::map<std::string, std::vector<const Expression*>> sections;
};

class TaskReader {
 public:
  explicit TaskReader(const ReadOptions& options)
      : diagnostics_(options.strict), vocabulary_(diagnostics_) {}

  absl::StatusOr<Reading> Read(const Expression& domain_file, const Expression& problem_file) {
    Definition domain = FindDefinition(domain_file, "domain",
                                       {":requirements", ":types", ":constants", ":predicates",
                                        ":functions", ":action", ":derived", ":axiom"});
    Definition problem = FindDefinition(
        problem_file, "problem",
        {":domain", ":requirements", ":objects", ":init", ":goal", ":metric", ":length"});
    RETURN_IF_ERROR(diagnostics_.error());
    Declare(domain, problem);
    ReadDomain(domain);
    ReadProblem(problem);
    RETURN_IF_ERROR(diagnostics_.error());
    vocabulary_.MoveInto(task_);
    return Reading{std::move(task_), diagnostics_.Warnings()};
  }

 private:
  using Fields = std::map<std::string, const Expression*>;

  FormulaReader NewScope(bool in_domain) {
    return {vocabulary_, diagnostics_, derived_, in_domain};
  }

  Definition FindDefinition(const Expression& file, const std::string& kind, const Names& known) {
    Definition definition;
    const Expression* other = nullptr;
    for (const Expression& item : file.items) {
      const bool defines = item.Head() == "define" && item.items.size() > 1 &&
                           item.items[1].items.size() == 2 && !item.items[1].items[1].IsList();
      if (defines && item.items[1].Head() != kind) {
        other = &item.items[1];
      } else if (defines && definition.whole == nullptr) {
        definition = {&item, item.items[1].items[1].word};
      } else if (definition.whole != nullptr) {
        diagnostics_.Fail(item, "this comes after the end of the " + kind +
                                    "; remove it, or an extra \")\" before it");
      } else if (item.Head() != "in-package") {
        diagnostics_.Fail(item, "expected PDDL; start with (define (" + kind + " name) …)");
      }
    }
    if (definition.whole == nullptr) {
      diagnostics_.Fail(other == nullptr ? file : *other,
                        "expected (define (" + kind + " name) …)" +
                            (other == nullptr ? ", but the file has nothing in it"
                                              : "; give the domain first, then the problem"));
      return definition;
    }
    for (const Expression& section : absl::MakeSpan(definition.whole->items).subspan(2)) {
      if (kUnsupported.contains(section.Head()))
        diagnostics_.Fail(section, kUnsupported.at(section.Head()));
      if (!HasName(known, section.Head())) {
        diagnostics_.Fail(section, [&] {
          const std::string& word = section.IsList() ? section.Head() : section.word;
          return Quoted(word) + " is no section of a " + kind + SuggestOrList(word, known);
        });
        break;
      }
      definition.sections[section.Head()].push_back(&section);
    }
    return definition;
  }

  // The problem's objects are known before any action is read, since stories name them there.
  void Declare(Definition& domain, Definition& problem) {
    for (const Expression* one : domain.sections[":types"]) vocabulary_.DeclareTypes(*one);
    for (const Expression* one : domain.sections[":constants"]) {
      vocabulary_.DeclareObjects(*one, /*constants=*/true);
    }
    for (const Expression* one : domain.sections[":predicates"])
      vocabulary_.DeclarePredicates(*one);
    for (const Expression* one : domain.sections[":functions"]) vocabulary_.DeclareFunctions(*one);
    for (const Expression* one : problem.sections[":objects"]) {
      vocabulary_.DeclareObjects(*one, /*constants=*/false);
    }
  }

  void ReadDomain(Definition& domain) {
    task_.domain.name = domain.name;
    for (const Expression* section : domain.sections[":requirements"]) {
      for (const Expression& item : section->Tail()) {
        if (!item.word.starts_with(':')) {
          diagnostics_.Fail(item, "expected a requirement, like :strips; is a \")\" missing?");
        }
        task_.domain.requirements.push_back(item.word);
        if (item.word == ":intentionality") vocabulary_.DeclareIntentionality();
      }
    }
    const std::vector<const Expression*>& rules = domain.sections[":derived"];
    for (const Expression* rule : rules) ReadDerivation(*rule);
    if (!diagnostics_.ok()) return;
    if (const std::optional<size_t> circular = Stratify(task_.domain.derivations)) {
      diagnostics_.Fail(*rules[*circular],
                        Quoted(task_.domain.derivations[*circular].head.name) +
                            " is derived from its own negation; take the \"not\" out of the cycle");
    }
    for (const Expression* action : domain.sections[":action"]) ReadAction(*action);
    for (const Expression* axiom : domain.sections[":axiom"]) ReadTrigger(*axiom);
  }

  void ReadDerivation(const Expression& rule) {
    if (!diagnostics_.Expect(rule, 2, "(:derived (name ?x) (condition))")) return;
    const Expression& head = rule.items[1];
    if (head.Head().empty()) return diagnostics_.Fail(head, "expected (name ?x ?y)");
    FormulaReader reader = NewScope(true);
    Derivation derivation = {{head.Head(), reader.Bind(head.Tail())}};
    vocabulary_.UsePredicate(head, derivation.head.parameters.size());
    derivation.body = reader.ReadCondition(rule.items[2]);
    derived_.insert(head.Head());
    task_.domain.derivations.push_back(std::move(derivation));
  }

  // The ":key (value)" pairs of `list`, from its item `first`.
  Fields ReadFields(const Expression& list, size_t first, const Names& known) {
    Fields fields;
    for (size_t i = first; i < list.items.size() && diagnostics_.ok(); i += 2) {
      const Expression& key = list.items[i];
      if (key.IsList()) {
        diagnostics_.Fail(key, "expected a keyword, like " + known[1] +
                                   "; join several parts with (and …), and check the parentheses");
      } else if (!HasName(known, key.word)) {
        diagnostics_.Fail(key, Quoted(key.word) + " is no part of an " + list.Head().substr(1) +
                                   SuggestOrList(key.word, known));
      } else if (i + 1 == list.items.size() || !list.items[i + 1].IsList()) {
        diagnostics_.Fail(key, key.word + " needs a list after it; write () for an empty one");
      } else if (!fields.emplace(key.word, &list.items[i + 1]).second) {
        diagnostics_.Fail(key, key.word + " is given twice; join the two");
      }
    }
    return fields;
  }

  // `keys` name the parameters, the precondition and the effect.
  Action ReadSchema(const Expression& list, size_t first, const Names& keys) {
    Fields fields = ReadFields(list, first, keys);
    FormulaReader reader = NewScope(true);
    Action action;
    if (const Expression* field = fields[keys[0]]) action.parameters = reader.Bind(field->items);
    if (const Expression* field = fields[keys[1]])
      action.precondition = reader.ReadCondition(*field);
    if (const Expression* field = fields[keys[2]]) reader.ReadEffects(*field, action);
    for (const Expression* field : {fields[":agents"], fields[":consent"]}) {
      if (field == nullptr) continue;
      for (const Expression& agent : field->items) AddName(action.agents, reader.ReadTerm(agent));
    }
    return action;
  }

  // One, or with an expression among its parameters one for each kind of fact.
  void ReadSchemas(const Expression& list, size_t first, const Names& keys, const std::string& name,
                   std::vector<Action>& schemas) {
    if (!expressible_) {
      expressible_ = vocabulary_.Predicates();
      std::erase_if(*expressible_, [&](auto& one) { return derived_.contains(one.name); });
    }
    const std::vector<Variant> variants =
        vocabulary_.HasType(kExpressionType)
            ? std::vector<Variant>()
            : ListVariants(list, keys[0], *expressible_, diagnostics_);
    if (variants.empty()) schemas.emplace_back(ReadSchema(list, first, keys)).name = name;
    for (const Variant& variant : variants) {
      schemas.emplace_back(ReadSchema(variant.schema, first, keys)).name = name + variant.pattern;
    }
  }

  void ReadAction(const Expression& list) {
    if (list.items.size() < 2 || list.items[1].IsList() || list.items[1].word.starts_with(':')) {
      return diagnostics_.Fail(list, "this action has no name; write (:action name …)");
    }
    const Expression& name = list.items[1];
    if (!action_names_.insert(name.word).second) {
      diagnostics_.Fail(name, "the action " + Quoted(name.word) + " is defined twice; rename one");
    }
    ReadSchemas(list, 2, {":parameters", ":precondition", ":effect", ":agents", ":consent"},
                name.word, task_.domain.actions);
  }

  void ReadTrigger(const Expression& list) {
    std::vector<Action>& triggers = task_.domain.triggers;
    ReadSchemas(list, 1, {":vars", ":context", ":implies"},
                absl::StrCat("axiom-", triggers.size() + 1), triggers);
  }

  void ReadProblem(Definition& problem) {
    task_.problem.name = problem.name;
    for (const Expression* section : problem.sections[":domain"]) {
      if (!diagnostics_.Expect(*section, 1, "(:domain name)")) continue;
      if (section->items[1].word == task_.domain.name) continue;
      diagnostics_.Warn(section->items[1], "this problem is for the domain " +
                                               Quoted(section->items[1].word) + ", not " +
                                               Quoted(task_.domain.name) + "; check the pair");
    }
    FormulaReader reader = NewScope(false);
    for (const Expression* section : problem.sections[":init"]) ReadInit(*section, reader);
    for (const Expression* choice : choices_) ReadChoice(*choice, reader);
    const std::vector<const Expression*>& goals = problem.sections[":goal"];
    if (goals.size() != 1) {
      diagnostics_.Fail(goals.empty() ? *problem.whole : *goals[1],
                        "a problem needs exactly one goal; write (:goal (and …))");
    } else if (diagnostics_.Expect(*goals[0], 1, "(:goal (and …))")) {
      task_.problem.goal = reader.ReadCondition(goals[0]->items[1]);
    }
    for (const Expression* metric : problem.sections[":metric"]) ReadMetric(*metric);
  }

  void ReadInit(const Expression& section, FormulaReader& reader) {
    for (const Expression& fact : section.Tail()) {
      if (!diagnostics_.ok()) return;
      const std::string& head = fact.Head();
      if (head == "and") {
        ReadInit(fact, reader);
      } else if (head == "=" && fact.items.size() == 3 && fact.items[1].IsList()) {
        task_.problem.values.push_back(
            {reader.ReadFunctionTerm(fact.items[1]), reader.ReadCost(fact.items[2])});
      } else if (head == "at" && fact.items.size() == 3 && fact.items[2].IsList()) {
        diagnostics_.Fail(fact,
                          "timed initial literals are not supported; state it without a time");
      } else if (head == "oneof" && std::ranges::all_of(fact.Tail(), &Expression::IsList)) {
        choices_.push_back(&fact);
      } else if (head == "not" && fact.items.size() == 2) {
        reader.ReadBasicAtom(fact.items[1]);  // What is not listed is false anyway.
      } else {
        task_.problem.init.push_back(reader.ReadBasicAtom(fact));
      }
    }
  }

  // "(oneof …)", once the certain facts are known.
  void ReadChoice(const Expression& choice, FormulaReader& reader) {
    Problem& problem = task_.problem;
    if (!diagnostics_.ok()) return;
    if (choice.Tail().empty()) {
      return diagnostics_.Fail(choice, "this leaves no choice; write (oneof (fact…) (fact…))");
    }
    if (CountPossibilities(problem) * choice.Tail().size() > kMaxPossibilities) {
      return diagnostics_.Fail(
          choice, absl::StrCat("there are over ", kMaxPossibilities,
                               " ways to choose from every (oneof …); leave less open"));
    }
    if (stated_.empty()) stated_.insert(problem.init.begin(), problem.init.end());
    std::vector<Atom> alternatives;
    for (const Expression& fact : choice.Tail()) {
      if (stated_.insert(alternatives.emplace_back(reader.ReadBasicAtom(fact))).second) continue;
      diagnostics_.Fail(fact, ToText(alternatives.back()) +
                                  " is stated twice; a fact that is left open may stand only once");
    }
    problem.init.push_back(alternatives[0]);
    if (alternatives.size() > 1) problem.open.push_back(std::move(alternatives));
  }

  void ReadMetric(const Expression& metric) {
    if (!diagnostics_.Expect(metric, 2, "(:metric minimize (total-cost))")) return;
    const Expression& measure = metric.items[2];
    const std::string& name = measure.IsList() ? measure.Head() : measure.word;
    task_.problem.minimizes_cost = name == kTotalCost;
    if (metric.items[1].word != "minimize" || (name != kTotalCost && name != "total-time")) {
      diagnostics_.Fail(metric,
                        "a metric over numeric fluents is not supported; "
                        "write (:metric minimize (total-cost))");
    }
  }

  Diagnostics diagnostics_;
  Vocabulary vocabulary_;
  absl::flat_hash_set<std::string> derived_;
  absl::flat_hash_set<std::string> action_names_;
  // The predicates that an expression may stand for.
  std::optional<std::vector<Signature>> expressible_;
  std::vector<const Expression*> choices_;
  std::set<Atom> stated_;
  LiftedTask task_;
};

bool IsFlat(const Expression& call) {
  return !call.items.empty() && std::ranges::none_of(call.items, &Expression::IsList);
}

// `call` is flat, or IsCall().
Atom ToAtom(const Expression& call) {
  Atom atom;
  AppendPattern(call, atom, [](const Expression& term) { return term.word; });
  if (IsFlat(call)) atom.predicate = call.Head();
  return atom;
}

absl::StatusOr<Step> ToStep(const Expression& call) {
  if (!IsFlat(call) && !call.IsCall()) {
    return absl::InvalidArgumentError(call.Place() + "expected a step; write (action argument…)");
  }
  Atom atom = ToAtom(call);
  return Step{std::move(atom.predicate), std::move(atom.arguments)};
}

// The one list that `source` holds, with or without its parentheses.
absl::StatusOr<Expression> ReadCall(const Source& source) {
  ASSIGN_OR_RETURN(Expression all, ReadExpressions(source, Contents::kOneCall));
  if (all.items.size() == 1 && all.items[0].IsList()) return std::move(all.items[0]);
  return all;
}

}  // namespace

absl::StatusOr<Reading> ReadTask(const Source& domain, const Source& problem,
                                 const ReadOptions& options) {
  ASSIGN_OR_RETURN(const Expression domain_file, ReadExpressions(domain, Contents::kDefinitions));
  ASSIGN_OR_RETURN(const Expression problem_file, ReadExpressions(problem, Contents::kDefinitions));
  return TaskReader(options).Read(domain_file, problem_file);
}

absl::StatusOr<std::vector<Step>> ReadPlan(const Source& plan) {
  ASSIGN_OR_RETURN(const Expression all, ReadExpressions(plan, Contents::kPlan));
  absl::Span<const Expression> items = all.items;
  const bool is_glaives =
      items.size() == 1 && items[0].Head() == "define" && items[0].items.back().IsList();
  if (is_glaives) {
    const auto section = std::ranges::find(items[0].items, ":steps", &Expression::Head);
    if (section == items[0].items.end()) {
      return absl::InvalidArgumentError(items[0].Place() +
                                        "this is not a plan; give one (action argument…) a line");
    }
    items = section->Tail();
  }
  std::vector<Step> steps;
  for (const Expression& item : items) {
    // These explain a character's motive, and never happen.
    if (is_glaives && item.Head() == "non-executed") continue;
    ASSIGN_OR_RETURN(steps.emplace_back(), ToStep(item));
  }
  return steps;
}

absl::StatusOr<Step> ReadStep(const std::string& text) {
  const Source source = {Quoted(text), text};
  ASSIGN_OR_RETURN(const Expression call, ReadCall(source));
  absl::StatusOr<Step> step = ToStep(call);
  if (step.ok()) return step;
  return absl::InvalidArgumentError(source.name + " is not a step; write (action argument…)");
}

absl::StatusOr<Atom> ReadAtom(const std::string& text) {
  const Source source = {Quoted(text), text};
  ASSIGN_OR_RETURN(const Expression call, ReadCall(source));
  if (IsFlat(call) || (call.IsIntention() && call.IsCall())) return ToAtom(call);
  return absl::InvalidArgumentError(source.name + " is not a fact; write (predicate argument…)");
}

}  // namespace diorama::pddl
