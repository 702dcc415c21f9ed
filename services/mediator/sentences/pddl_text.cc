#include "services/mediator/sentences/pddl_text.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "common/words.h"
#include "services/mediator/sentences/pattern.h"

namespace diorama::sentences {
namespace {

constexpr size_t kLineWidth = 100;

std::string Break(size_t indent) { return "\n" + std::string(indent, ' '); }

// As many to a line as fit, where the first starts at `indent`.
std::string Filled(const Names& items, size_t indent) {
  std::string text;
  size_t column = indent;
  for (const std::string& item : items) {
    const bool is_tall = item.find('\n') != std::string::npos;
    if (!text.empty()) {
      const bool fits = !is_tall && column + 1 + item.size() <= kLineWidth;
      text += fits ? " " : Break(indent);
      column = fits ? column + 1 : indent;
    }
    text += item;
    column = is_tall ? kLineWidth : column + item.size();
  }
  return text;
}

std::string Text(const Formula& formula, size_t indent) {
  std::string line = pddl::ToText(formula);
  if (formula.parts.empty() || indent + line.size() <= kLineWidth) return line;
  const std::string head = line.substr(0, line.find(' ') + 1);
  if (!formula.variables.empty())
    return absl::StrCat(head, "(", pddl::ToText(formula.variables), ")", Break(indent + 2),
                        Text(formula.parts[0], indent + 2), ")");
  Names parts;
  for (const Formula& part : formula.parts) parts.push_back(Text(part, indent + head.size()));
  return head + Filled(parts, indent + head.size()) + ")";
}

std::string Text(const std::vector<pddl::Effect>& effects, size_t indent) {
  constexpr size_t kAnd = 5;
  Names parts;
  for (const pddl::Effect& effect : effects) {
    Names changes;
    for (const Atom& fact : effect.deletes) changes.push_back("(not " + pddl::ToText(fact) + ")");
    for (const Atom& fact : effect.adds) changes.push_back(pddl::ToText(fact));
    std::string text = pddl::ToText(effect);
    if (effect.variables.empty() && effect.condition.IsEmpty()) {
      parts.insert(parts.end(), changes.begin(), changes.end());
      continue;
    }
    if (effect.variables.empty() && indent + kAnd + text.size() > kLineWidth) {
      const size_t inner = indent + kAnd + 6;
      text = absl::StrCat("(when ", Text(effect.condition, inner), Break(inner), "(and ",
                          Filled(changes, inner + kAnd), "))");
    }
    parts.push_back(std::move(text));
  }
  if (parts.empty()) return "(and)";
  return parts.size() == 1 ? parts[0] : "(and " + Filled(parts, indent + kAnd) + ")";
}

std::string Comment(const std::string& text, size_t indent) {
  const std::string margin = std::string(indent, ' ') + "; ";
  const std::string lines =
      Filled(SplitWords(absl::StrReplaceAll(text, {{"\n", " "}, {"\r", " "}})), indent + 2);
  return margin + absl::StrReplaceAll(lines, {{Break(indent + 2), "\n" + margin}}) + "\n";
}

std::string SourceComment(Words source, size_t indent) {
  return Comment(absl::StrCat("Line ", source[0].start.line, ": ", TextOf(source)), indent);
}

// The words that some part of a task uses.
struct Used {
  void Add(const Atom& atom) {
    names.insert(atom.arguments.begin(), atom.arguments.end());
    std::string predicate = atom.predicate;
    if (const size_t open = predicate.rfind('('); open != std::string::npos)
      predicate = predicate.substr(open + 1, predicate.find_first_of(" )", open) - open - 1);
    predicates.insert(std::move(predicate));
  }
  void Add(const std::vector<pddl::TypedName>& variables) {
    for (const pddl::TypedName& variable : variables) kinds.insert(variable.types[0]);
  }
  void Add(const Formula& formula) {
    if (!formula.atom.predicate.empty()) Add(formula.atom);
    Add(formula.variables);
    for (const Formula& part : formula.parts) Add(part);
  }
  void Add(const pddl::Action& action) {
    Add(action.parameters);
    Add(action.precondition);
    for (const pddl::Effect& effect : action.effects) {
      Add(effect.variables);
      Add(effect.condition);
      for (const Atom& fact : effect.adds) Add(fact);
      for (const Atom& fact : effect.deletes) Add(fact);
    }
  }

  std::set<std::string> names;
  std::set<std::string> predicates;
  std::set<std::string> kinds = {kRoom, kThing, kPerson};
};

// "hall study - room", a line for each kind.
std::string Section(const char* key, const std::map<std::string, Names>& by_kind) {
  if (by_kind.empty()) return "";
  std::string text = absl::StrCat("  (", key);
  for (auto [kind, names] : by_kind) {
    names.push_back("- " + kind);
    text += Break(4) + Filled(names, 4);
  }
  return text + ")\n";
}

std::string Objects(const char* key, bool in_domain, const std::set<std::string>& constants,
                    const Story& story) {
  std::map<std::string, Names> by_kind;
  for (const Thing& thing : story.things) {
    if (constants.contains(thing.name) == in_domain) by_kind[thing.kind].push_back(thing.name);
  }
  return Section(key, by_kind);
}

std::string Declarations(Used used, const std::set<std::string>& constants, const Story& story) {
  std::string predicates = "  (:predicates";
  for (const auto& [name, predicate] : story.predicates) {
    if (!used.predicates.contains(name)) continue;
    predicates += Break(4) + "(" + name;
    for (size_t i = 0; i < predicate.kinds.size(); ++i) {
      absl::StrAppend(&predicates, " ?", std::string(1, "xyz"[i]), " - ", predicate.kinds[i]);
      used.kinds.insert(predicate.kinds[i]);
    }
    predicates += ")";
  }
  for (const Thing& thing : story.things) used.kinds.insert(thing.kind);
  std::map<std::string, Names> by_parent;
  for (std::string kind : used.kinds) {
    for (; kind != kObject; kind = story.kinds.at(kind).parent)
      AddName(by_parent[story.kinds.at(kind).parent], kind);
  }
  return Section(":types", by_parent) + Objects(":constants", true, constants, story) + predicates +
         ")\n";
}

std::string Behaviour(const Story& story, const Lowered& lowered) {
  const pddl::Domain& domain = lowered.task.domain;
  std::string text;
  for (const pddl::Derivation& rule : domain.derivations) {
    text += "\n";
    for (const Passage& ending : story.endings) {
      if (ending.outcome == Passage::Outcome::kLost) text += SourceComment(ending.source, 2);
    }
    absl::StrAppend(&text, "  (:derived (", rule.head.name, ")\n    ", Text(rule.body, 4), ")\n");
  }
  for (size_t i = 0; i < domain.actions.size(); ++i) {
    const pddl::Action& action = domain.actions[i];
    const Action& source = *lowered.actions[i];
    absl::StrAppend(
        &text, "\n",
        source.library ? Comment(TextOf(source.source), 2) : SourceComment(source.source, 2),
        "  (:action ", action.name, "\n    :parameters (", pddl::ToText(action.parameters),
        ")\n    :precondition ", Text(action.precondition, 18), "\n    :effect ",
        Text(action.effects, 12),
        action.agents.empty() ? ")\n" : "\n    :agents (" + action.agents[0] + "))\n");
  }
  for (size_t i = 0; i < domain.triggers.size(); ++i) {
    absl::StrAppend(&text, "\n", SourceComment(story.triggers[i].source, 2),
                    "  (:axiom\n    :vars ()\n    :context ",
                    Text(domain.triggers[i].precondition, 13), "\n    :implies ",
                    Text(domain.triggers[i].effects, 13), ")\n");
  }
  return text;
}

std::string Facts(const std::vector<Atom>& facts, const Story& story, bool all_true) {
  std::map<std::string, Names> by_predicate;
  for (const Atom& fact : facts) by_predicate[fact.predicate].push_back(pddl::ToText(fact));
  std::string text = "  (:init";
  for (const auto& [predicate, all] : by_predicate) text += Break(4) + Filled(all, 4);
  for (const std::vector<Atom>& choice : story.open_facts) {
    Names all;
    for (const Atom& fact : choice) all.push_back(pddl::ToText(fact));
    text += Break(4) + (all_true ? Filled(all, 4) : "(oneof " + Filled(all, 11) + ")");
  }
  return text + ")\n";
}

}  // namespace

PddlText WritePddl(const Story& story, const Lowered& lowered, const std::string& file,
                   bool all_true) {
  const auto& [domain, problem] = lowered.task;
  Used used;
  for (const pddl::Action& action : domain.actions) used.Add(action);
  for (const pddl::Action& trigger : domain.triggers) used.Add(trigger);
  for (const pddl::Derivation& rule : domain.derivations) used.Add(rule.body);
  const std::set<std::string> constants = used.names;
  used.Add(problem.goal);
  std::vector<Atom> facts = problem.init;
  std::erase_if(facts, [&](const Atom& fact) {
    return IsOneOf(fact.predicate,
                   "portable|openable|lockable|wearable|edible|scenery|interested-in") &&
           !used.predicates.contains(fact.predicate);
  });
  for (const Atom& fact : facts) used.Add(fact);
  for (const std::vector<Atom>& choice : story.open_facts) {
    for (const Atom& fact : choice) used.Add(fact);
  }

  const bool has_motives = std::ranges::any_of(
      domain.actions, [](const auto& action) { return !action.agents.empty(); });
  const std::string title = PddlName(story.title.substr(0, story.title.size() <= 80 ? 80 : 0));
  const std::string name = title.empty() ? "story" : title;
  const std::string heading =
      Comment(absl::StrCat("Compiled by Diorama from ", file, ". Edit that, and not this."), 0);
  PddlText text;
  text.domain = absl::StrCat(
      heading, "(define (domain ", name, ")\n  (:requirements :adl",
      domain.derivations.empty() ? "" : " :derived-predicates",
      domain.triggers.empty() ? "" : " :domain-axioms", has_motives ? " :intentionality" : "",
      ")\n", Declarations(used, constants, story), Behaviour(story, lowered), ")\n");
  text.problem =
      absl::StrCat(heading, "(define (problem ", name, ")\n  (:domain ", name, ")\n",
                   Objects(":objects", false, constants, story), Facts(facts, story, all_true));
  for (const Passage& ending : story.endings) {
    if (ending.outcome == Passage::Outcome::kWon) text.problem += SourceComment(ending.source, 2);
  }
  absl::StrAppend(&text.problem, "  (:goal ", Text(problem.goal, 9), "))\n");
  return text;
}

}  // namespace diorama::sentences
