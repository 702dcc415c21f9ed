#include "services/mediator/pddl/formula_reader.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "common/words.h"

namespace diorama::pddl {
namespace {

using Kind = Formula::Kind;

constexpr double kMaxCost = 1e9;
constexpr std::array kComparisons = {"<", "<=", ">", ">="};
constexpr std::array kArithmetic = {"+", "-", "*", "/"};
constexpr std::array kAssignments = {"assign", "decrease", "scale-up", "scale-down"};
constexpr std::array kConnectives = {"and", "or", "not", "imply", "exists", "forall", "when", "="};

size_t Size(const Formula& formula) {
  size_t size = 1 + formula.atom.arguments.size() + formula.variables.size();
  for (const Formula& part : formula.parts) size += Size(part);
  return size;
}

// Makes a parameter of each term of `goal` that no quantifier in it binds, in the order of a
// pattern's arguments.
void Abstract(Formula& goal, std::vector<std::string> bound, std::vector<TypedName>& parameters) {
  for (std::string& term : goal.atom.arguments) {
    if (HasName(bound, term)) continue;
    // No variable that was read has a blank in its name.
    term = absl::StrCat("? ", parameters.size());
    parameters.push_back({term, {kRootType}});
  }
  for (const TypedName& variable : goal.variables) bound.push_back(variable.name);
  for (Formula& part : goal.parts) Abstract(part, bound, parameters);
}

bool HasNestedList(const Expression& call) {
  return std::ranges::any_of(call.Tail(), &Expression::IsList);
}

}  // namespace

std::vector<TypedName> FormulaReader::Bind(absl::Span<const Expression> items) {
  std::vector<TypedName> variables;
  const size_t outer = scope_.size();
  for (Declared& declared : vocabulary_.ReadTypedList(items)) {
    const std::string& written = declared.at->word;
    const auto same = [&](const Variable& variable) { return variable.written == written; };
    if (!declared.at->IsVariable() || written.size() == 1) {
      diagnostics_.Fail(*declared.at, "expected a variable, not " + Quoted(written) +
                                          "; write \"?\" and a name, like ?x");
    } else if (std::any_of(scope_.begin() + outer, scope_.end(), same)) {
      diagnostics_.Fail(*declared.at, Quoted(written) + " is in this list twice; rename one");
    } else if (scope_.size() == kMaxParameters) {
      diagnostics_.Fail(*declared.at, absl::StrCat("over ", kMaxParameters,
                                                   " variables are in scope; use fewer"));
    }
    if (!diagnostics_.ok()) break;
    std::string name = written;
    const auto hides = [&](const Variable& variable) { return variable.name == name; };
    for (int copy = 2; std::ranges::any_of(scope_, hides); ++copy) {
      name = absl::StrCat(written, "-", copy);
    }
    scope_.push_back({written, name});
    variables.push_back({name, std::move(declared.types)});
  }
  return variables;
}

std::string FormulaReader::ReadTerm(const Expression& term) {
  if (!term.IsVariable()) {
    vocabulary_.UseObject(term, in_domain_);
    return term.word;
  }
  for (size_t i = scope_.size(); i-- > 0;) {
    if (scope_[i].written == term.word) return scope_[i].name;
  }
  diagnostics_.Fail(term, [&] {
    std::vector<std::string> known;
    for (const Variable& variable : scope_) known.push_back(variable.written);
    const std::vector<std::string> near = Suggest(term.word, known);
    const char* cure = in_domain_ ? "; add it to :parameters, or quantify it" : "; name an object";
    return "the variable " + Quoted(term.word) + " is not declared" +
           (near.empty() ? cure : DidYouMean(near));
  });
  return term.word;
}

Atom FormulaReader::ReadIntention(const Expression& call) {
  Atom intention;
  if (!call.IsCall() || std::ranges::count_if(call.items, &Expression::IsList) != 1) {
    diagnostics_.Fail(call, "expected a goal; write (" + call.Head() +
                                " character (name argument…)" +
                                (call.Head() == "intends" ? ")" : " delegate)"));
    return intention;
  }
  AppendPattern(call, intention, [&](const Expression& term) { return ReadTerm(term); });
  const size_t arity = intention.arguments.size();
  if (arity > kMaxParameters) {
    diagnostics_.Fail(call, absl::StrCat("this goal has over ", kMaxParameters, " arguments"));
  }
  if (!vocabulary_.AdmitPredicate(intention.predicate, arity) || !vocabulary_.has_motives()) {
    return intention;
  }
  Aim aim = {{intention.predicate, {{"? character", {kRootType}}}}, ReadCondition(call.items[2])};
  Abstract(aim.goal, {}, aim.pattern.parameters);
  if (call.Head() == "delegated") aim.pattern.parameters.push_back({"? delegate", {kRootType}});
  if (aim.pattern.parameters.size() != arity) {
    diagnostics_.Fail(call, "an intention within a goal cannot use a variable that the goal binds");
  }
  vocabulary_.AddAim(std::move(aim));
  return intention;
}

Atom FormulaReader::ReadAtom(const Expression& call) {
  if (call.IsIntention()) return ReadIntention(call);
  const std::string& head = call.Head();
  if (!call.IsList()) {
    diagnostics_.Fail(call,
                      "expected a list, not " + Quoted(call.word) + "; put it in parentheses");
  } else if (HasName(kConnectives, head)) {
    diagnostics_.Fail(call, Quoted(head) + " cannot stand here; write a fact, like (name a b)");
  } else if (head == "preference" && HasNestedList(call)) {
    diagnostics_.Fail(call, "preferences are not supported; make it a plain condition");
  } else if (head.empty()) {
    diagnostics_.Fail(call, "expected a name after \"(\"; join several parts with (and …)");
  } else if (HasNestedList(call)) {
    diagnostics_.Fail(call, [&] {
      const std::vector<std::string> near =
          Suggest(head, {kConnectives.begin(), kConnectives.end()});
      return "the arguments of " + Quoted(head) + " must be names, not lists" +
             (near.empty() ? "; is a \")\" missing?" : DidYouMean(near));
    });
  }
  Atom atom = {.predicate = head};
  if (!diagnostics_.ok()) return atom;
  for (const Expression& term : call.Tail()) atom.arguments.push_back(ReadTerm(term));
  vocabulary_.UsePredicate(call, atom.arguments.size());
  return atom;
}

Atom FormulaReader::ReadBasicAtom(const Expression& call) {
  if (derived_.contains(call.Head())) {
    diagnostics_.Fail(call, Quoted(call.Head()) + " is a derived predicate, which only its rules " +
                                "make true; change what it is derived from");
  }
  return ReadAtom(call);
}

Atom FormulaReader::ReadFunctionTerm(const Expression& call) {
  if (HasName(kArithmetic, call.Head()) || HasNestedList(call)) RefuseNumeric(call);
  vocabulary_.UseFunction(call);
  Atom term = {.predicate = call.Head()};
  for (const Expression& item : call.Tail()) term.arguments.push_back(ReadTerm(item));
  return term;
}

double FormulaReader::ReadCost(const Expression& number) {
  double cost = 0;
  if (absl::SimpleAtod(number.word, &cost) && cost >= 0 && cost <= kMaxCost) return cost;
  diagnostics_.Fail(number, "expected a cost; write a number from 0 to 1000000000");
  return 0;
}

void FormulaReader::RefuseNumeric(const Expression& at) {
  diagnostics_.Fail(at, "numeric fluents are not supported, as in " + Quoted(at.Head()) +
                            "; use predicates, and numbers only in (increase (total-cost) …)");
}

bool FormulaReader::ExpectQuantifier(const Expression& list) {
  if (list.items.size() == 3 && list.items[1].IsList()) return true;
  diagnostics_.Fail(list, Quoted(list.Head()) + " takes variables and one part; write (" +
                              list.Head() + " (?x - type) (and …))");
  return false;
}

Formula FormulaReader::ReadQuantifier(const Expression& list, Kind kind) {
  if (!ExpectQuantifier(list)) return {};
  const size_t outer = scope_.size();
  Formula formula = {.kind = kind, .variables = Bind(list.items[1].items)};
  formula.parts.push_back(ReadCondition(list.items[2]));
  scope_.resize(outer);
  return formula;
}

Formula FormulaReader::ReadCondition(const Expression& condition) {
  if (!diagnostics_.ok() || (condition.IsList() && condition.items.empty())) return {};
  const std::string& head = condition.Head();
  if (head == "exists") return ReadQuantifier(condition, Kind::kExists);
  if (head == "forall") return ReadQuantifier(condition, Kind::kForall);
  if (HasName(kComparisons, head) || (head == "=" && HasNestedList(condition))) {
    RefuseNumeric(condition);
    return {};
  }
  Formula formula;
  if (head == "=") {
    if (!diagnostics_.Expect(condition, 2, "(= a b)")) return {};
    return {Kind::kEquals, {"=", {ReadTerm(condition.items[1]), ReadTerm(condition.items[2])}}};
  }
  if (head == "not") {
    formula.kind = Kind::kNot;
    diagnostics_.Expect(condition, 1, "(not (…))");
  } else if (head == "imply") {
    formula.kind = Kind::kImply;
    diagnostics_.Expect(condition, 2, "(imply (…) (…))");
  } else if (head == "or") {
    formula.kind = Kind::kOr;
  } else if (head != "and") {
    return {Kind::kAtom, ReadAtom(condition)};
  }
  for (const Expression& part : condition.Tail()) formula.parts.push_back(ReadCondition(part));
  return formula;
}

void FormulaReader::ReadIncrease(const Expression& effect, size_t into, Action& action) {
  if (!diagnostics_.Expect(effect, 2, "(increase (total-cost) 1)")) return;
  const Expression& target = effect.items[1];
  const Expression& amount = effect.items[2];
  if ((target.Head() != kTotalCost && target.word != kTotalCost) || amount.Head() == kTotalCost) {
    return RefuseNumeric(effect);
  }
  if (into != 0) {
    return diagnostics_.Fail(effect,
                             "a cost under \"when\" or \"forall\" is not supported; "
                             "make an action for each case");
  }
  if (target.IsList()) vocabulary_.UseFunction(target);
  if (amount.IsList()) {
    action.cost_functions.push_back(ReadFunctionTerm(amount));
  } else {
    action.fixed_cost += ReadCost(amount);
  }
}

void FormulaReader::ReadNestedEffect(const Expression& effect, size_t outer, Action& action) {
  const Effect& context = action.effects[outer];
  if (!diagnostics_.Spend(effect, context.variables.size() + Size(context.condition))) return;
  Effect nested = {.variables = context.variables, .condition = context.condition};
  const size_t outer_scope = scope_.size();
  if (effect.Head() == "forall") {
    if (!ExpectQuantifier(effect)) return;
    std::ranges::move(Bind(effect.items[1].items), std::back_inserter(nested.variables));
  } else {
    if (!diagnostics_.Expect(effect, 2, "(when (condition) (effect))")) return;
    Formula condition = ReadCondition(effect.items[1]);
    if (nested.condition.IsEmpty()) {
      nested.condition = std::move(condition);
    } else {
      nested.condition = {.parts = {std::move(nested.condition), std::move(condition)}};
    }
  }
  action.effects.push_back(std::move(nested));
  ReadEffect(effect.items[2], action.effects.size() - 1, action);
  scope_.resize(outer_scope);
}

void FormulaReader::ReadEffect(const Expression& effect, size_t into, Action& action) {
  if (!diagnostics_.ok() || (effect.IsList() && effect.items.empty())) return;
  const std::string& head = effect.Head();
  if (head == "and") {
    for (const Expression& part : effect.Tail()) ReadEffect(part, into, action);
  } else if (head == "forall" || head == "when") {
    ReadNestedEffect(effect, into, action);
  } else if (head == "increase" &&
             (HasNestedList(effect) ||
              (effect.items.size() == 3 && effect.items[1].word == kTotalCost))) {
    ReadIncrease(effect, into, action);
  } else if (HasName(kAssignments, head) && HasNestedList(effect)) {
    RefuseNumeric(effect);
  } else if ((head == "oneof" || head == "probabilistic") && HasNestedList(effect)) {
    diagnostics_.Fail(effect, "uncertain effects are not supported; make an action for each");
  } else if (head != "not") {
    action.effects[into].adds.push_back(ReadBasicAtom(effect));
  } else if (diagnostics_.Expect(effect, 1, "(not (name a b))")) {
    action.effects[into].deletes.push_back(ReadBasicAtom(effect.items[1]));
  }
}

void FormulaReader::ReadEffects(const Expression& effect, Action& action) {
  action.effects.assign(1, Effect());
  ReadEffect(effect, 0, action);
  std::erase_if(action.effects,
                [](const Effect& one) { return one.adds.empty() && one.deletes.empty(); });
}

}  // namespace diorama::pddl
