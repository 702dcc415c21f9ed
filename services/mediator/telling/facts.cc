#include "services/mediator/telling/facts.h"

#include <algorithm>

#include "absl/functional/function_ref.h"
#include "common/status.h"
#include "services/mediator/pddl/expression.h"

namespace diorama::telling {
namespace {

using Kind = pddl::Formula::Kind;

constexpr int kMaxWork = 100'000;
// The solver recurses once for each part of a conjunction.
constexpr int kMaxDepth = 1000;

absl::StatusOr<pddl::Formula> ToFormula(const pddl::Expression& call) {
  const std::string& head = call.Head();
  if (head.empty()) return Invalid("must be written like (tied ?self)");
  pddl::Formula formula;
  if (head != "and" && head != "or" && head != "not") {
    formula = {.kind = head == "=" ? Kind::kEquals : Kind::kAtom, .atom = {head}};
    for (const pddl::Expression& term : call.Tail()) {
      if (term.IsList())
        return Invalid("has a list inside \"", head, "\"; use only and, or, not, = and facts");
      formula.atom.arguments.push_back(term.word);
    }
    if (head == "=" && call.items.size() != 3) return Invalid("needs two names after \"=\"");
    return formula;
  }
  formula.kind = head == "and" ? Kind::kAnd : head == "or" ? Kind::kOr : Kind::kNot;
  for (const pddl::Expression& part : call.Tail()) {
    ASSIGN_OR_RETURN(formula.parts.emplace_back(), ToFormula(part));
  }
  if (head == "not" && formula.parts.size() != 1)
    return Invalid("needs one condition after \"not\"");
  // A test can be decided only once its variables are bound.
  std::ranges::stable_partition(formula.parts, [](const pddl::Formula& part) {
    return part.kind != Kind::kNot && part.kind != Kind::kEquals;
  });
  return formula;
}

// Calls `found` for each way in which a formula holds, until that returns true.
struct Solver {
  using Found = absl::FunctionRef<bool()>;

  const std::string* ValueOf(const std::string& term) const {
    if (!term.starts_with('?')) return &term;
    const auto bound = binding.find(term);
    return bound == binding.end() ? nullptr : &bound->second;
  }

  bool SolveFact(const pddl::Atom& wanted, Found found) {
    for (const pddl::Atom* fact : facts.Of(wanted.predicate)) {
      if (++work > kMaxWork) return false;
      if (fact->arguments.size() != wanted.arguments.size()) continue;
      std::vector<const std::string*> added;
      bool fits = true;
      for (size_t i = 0; fits && i < wanted.arguments.size(); ++i) {
        const std::string* value = ValueOf(wanted.arguments[i]);
        fits = value == nullptr || *value == fact->arguments[i];
        if (value != nullptr) continue;
        binding[wanted.arguments[i]] = fact->arguments[i];
        added.push_back(&wanted.arguments[i]);
      }
      if (fits && found()) return true;
      for (const std::string* variable : added) binding.erase(*variable);
    }
    return false;
  }

  bool SolveAll(absl::Span<const pddl::Formula> parts, Found found) {
    if (parts.empty()) return found();
    ++depth;
    const bool holds =
        depth < kMaxDepth && Solve(parts[0], [&] { return SolveAll(parts.subspan(1), found); });
    --depth;
    return holds;
  }

  bool Solve(const pddl::Formula& formula, Found found) {
    if (++work > kMaxWork) return false;
    if (formula.kind == Kind::kAtom) return SolveFact(formula.atom, found);
    if (formula.kind == Kind::kAnd) return SolveAll(formula.parts, found);
    if (formula.kind == Kind::kOr)
      return std::ranges::any_of(formula.parts,
                                 [&](const pddl::Formula& part) { return Solve(part, found); });
    if (formula.kind == Kind::kEquals) {
      const std::string* one = ValueOf(formula.atom.arguments[0]);
      const std::string* other = ValueOf(formula.atom.arguments[1]);
      return one != nullptr && other != nullptr && *one == *other && found();
    }
    bool holds = false;
    // Finding nothing more leaves the binding as it was.
    Solve(formula.parts[0], [&] { return !(holds = true); });
    return !holds && work <= kMaxWork && found();
  }

  const Facts& facts;
  Binding binding;
  int work = 0;
  int depth = 0;
};

}  // namespace

absl::StatusOr<pddl::Formula> ReadFormula(const std::string& text) {
  if (text.find_first_not_of(" \t\n") == std::string::npos) return pddl::Formula();
  const pddl::Source source{"formula", text};
  const absl::StatusOr<pddl::Expression> all =
      pddl::ReadExpressions(source, pddl::Contents::kOneCall);
  if (!all.ok()) return Invalid("cannot be read; check its parentheses");
  if (all->items.size() != 1) return Invalid("has more than one condition; join them with and");
  return ToFormula(all->items[0]);
}

Facts::Facts(const planner::Task& task, const planner::State& state) {
  for (const pddl::Atom& fact : task.static_facts) by_predicate_[fact.predicate].push_back(&fact);
  for (const planner::FactId fact : state.Facts())
    by_predicate_[task.facts[fact].predicate].push_back(&task.facts[fact]);
}

const std::vector<const pddl::Atom*>& Facts::Of(const std::string& predicate) const {
  static const std::vector<const pddl::Atom*> kNone;
  const auto found = by_predicate_.find(predicate);
  return found == by_predicate_.end() ? kNone : found->second;
}

bool Facts::Has(const pddl::Atom& fact) const {
  return std::ranges::any_of(
      Of(fact.predicate), [&](const pddl::Atom* one) { return one->arguments == fact.arguments; });
}

std::optional<Binding> Facts::Match(const pddl::Formula& formula, const Binding& binding) const {
  Solver solver{*this, binding};
  if (!solver.Solve(formula, [] { return true; })) return std::nullopt;
  return std::move(solver.binding);
}

}  // namespace diorama::telling
