#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "common/words.h"
#include "services/mediator/adapters/rewriting.h"

namespace diorama::adapters {
namespace {

void Walk(pddl::Formula& formula, const TaskVisitor& visitor) {
  for (pddl::Formula& part : formula.parts) Walk(part, visitor);
  visitor.variables(formula.variables);
  if (!formula.atom.predicate.empty()) visitor.atom(formula.atom);
  visitor.formula(formula);
}

constexpr std::array kKeywords = {"and",    "or",       "not",      "imply",  "exists",  "forall",
                                  "when",   "either",   "define",   "domain", "problem", "number",
                                  "assign", "increase", "decrease", "intends"};
constexpr std::array kConnectives = {"and",    "or", "not",     "imply",    "exists",
                                     "forall", "=",  "intends", "delegated"};

bool IsPlainLetter(char letter) {
  return absl::ascii_isalnum(letter) || letter == '-' || letter == '_';
}

class Renamer {
 public:
  explicit Renamer(bool keep_intentions) : keep_intentions_(keep_intentions) {}

  void Rename(std::string& name) {
    const auto [entry, is_new] = renamed_.try_emplace(name);
    if (is_new) {
      const bool variable = name.starts_with('?');
      std::string stem = name.substr(variable ? 1 : 0);
      const bool plain = absl::ascii_isalpha(stem[0]) && std::ranges::all_of(stem, IsPlainLetter) &&
                         (variable || !HasName(kKeywords, stem));
      if (!plain) {
        std::erase_if(stem, [](char letter) { return !IsPlainLetter(letter); });
        stem.insert(0, "x-");
      }
      if (variable) stem.insert(0, "?");
      entry->second = stem;
      while (!former_.try_emplace(entry->second, name).second) {
        entry->second = absl::StrCat(stem, "-", ++clashes_);
      }
    }
    name = entry->second;
  }

  // VAL and others keep one table for predicates and types, so "object" is no predicate's name.
  void RenamePredicate(std::string& name) {
    if (name == "=") return;
    if (name == pddl::kRootType) name = "(object)";
    if (!keep_intentions_ || !pddl::IsPattern(name)) return Rename(name);
    std::vector<std::string> words = absl::StrSplit(name, ' ');
    for (std::string& word : words) {
      if (!word.starts_with('(') || word.starts_with("(?")) continue;
      const size_t end = std::min(word.find(')'), word.size());
      std::string inner = word.substr(1, end - 1);
      if (!HasName(kConnectives, inner)) RenamePredicate(inner);
      word = "(" + inner + word.substr(end);
    }
    name = absl::StrJoin(words, " ");
  }

  void Rename(std::vector<pddl::TypedName>& names) {
    for (pddl::TypedName& name : names) {
      Rename(name.name);
      for (std::string& type : name.types) Rename(type);
    }
  }

  FormerNames Finish() { return std::move(former_); }

 private:
  const bool keep_intentions_;
  absl::flat_hash_map<std::string, std::string> renamed_;
  FormerNames former_;
  int clashes_ = 1;
};

}  // namespace

void Walk(pddl::LiftedTask& task, const TaskVisitor& visitor) {
  for (auto* actions : {&task.domain.actions, &task.domain.triggers}) {
    for (pddl::Action& action : *actions) {
      visitor.variables(action.parameters);
      Walk(action.precondition, visitor);
      std::ranges::for_each(action.cost_functions, visitor.atom);
      for (pddl::Effect& effect : action.effects) {
        visitor.variables(effect.variables);
        Walk(effect.condition, visitor);
        std::ranges::for_each(effect.adds, visitor.atom);
        std::ranges::for_each(effect.deletes, visitor.atom);
      }
    }
  }
  for (pddl::Derivation& rule : task.domain.derivations) {
    visitor.variables(rule.head.parameters);
    Walk(rule.body, visitor);
  }
  std::ranges::for_each(task.problem.init, visitor.atom);
  Walk(task.problem.goal, visitor);
  for (pddl::FunctionValue& value : task.problem.values) visitor.atom(value.term);
}

FormerNames MakeNamesPlain(pddl::LiftedTask& task, bool keep_intentions) {
  Renamer renamer(keep_intentions);
  pddl::Domain& domain = task.domain;
  renamer.Rename(domain.name);
  renamer.Rename(task.problem.name);
  for (auto* names : {&domain.types, &domain.constants, &task.problem.objects}) {
    renamer.Rename(*names);
  }
  for (auto* signatures : {&domain.predicates, &domain.functions}) {
    for (pddl::Signature& signature : *signatures) renamer.RenamePredicate(signature.name);
  }
  for (pddl::Derivation& rule : domain.derivations) renamer.RenamePredicate(rule.head.name);
  for (pddl::Action& action : domain.actions) {
    renamer.Rename(action.name);
    for (std::string& agent : action.agents) renamer.Rename(agent);
  }
  const auto rename_atom = [&](pddl::Atom& atom) {
    renamer.RenamePredicate(atom.predicate);
    for (std::string& term : atom.arguments) renamer.Rename(term);
  };
  Walk(task, {.atom = rename_atom,
              .variables = [&](std::vector<pddl::TypedName>& names) { renamer.Rename(names); }});
  return renamer.Finish();
}

}  // namespace diorama::adapters
