// The parts of reader.h that read plans and single steps.
#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "common/utf8.h"
#include "services/mediator/pddl/expression.h"
#include "services/mediator/pddl/reader.h"

namespace diorama::pddl {
namespace {

absl::Status NotAStep(const Expression& at) {
  return absl::InvalidArgumentError(at.Place() + "expected a step; write (action argument…)");
}

absl::StatusOr<Step> ToStep(const Expression& call) {
  if (call.items.empty() || std::ranges::any_of(call.items, &Expression::IsList)) {
    return NotAStep(call);
  }
  Step step = {.action = call.Head()};
  for (size_t i = 1; i < call.items.size(); ++i) step.arguments.push_back(call.items[i].word);
  return step;
}

absl::StatusOr<std::vector<Step>> ReadGlaivePlan(const Expression& definition) {
  const auto steps = std::ranges::find(definition.items, ":steps", &Expression::Head);
  if (steps == definition.items.end()) {
    return absl::InvalidArgumentError(definition.Place() +
                                      "this is not a plan; give one (action argument…) a line");
  }
  std::vector<Step> plan;
  for (size_t i = 1; i < steps->items.size(); ++i) {
    // These explain a character's motive, and never happen.
    if (steps->items[i].Head() == "non-executed") continue;
    ASSIGN_OR_RETURN(plan.emplace_back(), ToStep(steps->items[i]));
  }
  return plan;
}

// The one list that `source` holds, with or without its parentheses.
absl::StatusOr<Expression> ReadCall(const Source& source) {
  ASSIGN_OR_RETURN(Expression all, ReadExpressions(source, Contents::kOneCall));
  if (all.items.size() == 1 && all.items[0].IsList()) return std::move(all.items[0]);
  return all;
}

void AppendPattern(const Expression& list, Atom& atom) {
  atom.predicate += list.Head();
  for (size_t i = 1; i < list.items.size(); ++i) {
    if (list.items[i].IsList()) {
      atom.predicate += " (";
      AppendPattern(list.items[i], atom);
      atom.predicate += ")";
    } else {
      atom.predicate += " %";
      atom.arguments.push_back(list.items[i].word);
    }
  }
}

}  // namespace

absl::StatusOr<std::vector<Step>> ReadPlan(const Source& plan) {
  ASSIGN_OR_RETURN(const Expression all, ReadExpressions(plan, Contents::kPlan));
  if (all.items.size() == 1 && all.items[0].Head() == "define" &&
      all.items[0].items.back().IsList()) {
    return ReadGlaivePlan(all.items[0]);
  }
  std::vector<Step> steps;
  for (const Expression& item : all.items) {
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
  if (absl::StatusOr<Step> flat = ToStep(call); flat.ok()) {
    return Atom{std::move(flat->action), std::move(flat->arguments)};
  }
  if (call.Head() != "intends") {
    return absl::InvalidArgumentError(source.name + " is not a fact; write (predicate argument…)");
  }
  Atom intention;
  AppendPattern(call, intention);
  return intention;
}

}  // namespace diorama::pddl
