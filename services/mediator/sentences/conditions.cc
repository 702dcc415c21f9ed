#include "services/mediator/sentences/conditions.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "common/words.h"
#include "services/mediator/sentences/english.h"
#include "services/mediator/sentences/pattern.h"
#include "services/mediator/sentences/relations.h"

namespace diorama::sentences {
namespace {

using Kind = Formula::Kind;

constexpr size_t kMaxClauses = 64;

constexpr char kAuxiliaries[] =
    "is|are|am|be|was|isn't|aren't|has|have|hasn't|haven't|must|mustn't|should|does|do|doesn't|"
    "don't|can|cannot|can't|carries|holds|wears|knows|wants|becomes|needs";

// What stands between two of "and", "or" and commas.
struct Piece {
  Words subject;
  Words predicate;    // From its verb on.
  Words rest;         // All of it, if it has no verb.
  std::string joint;  // Before it: "and", "or" or ",".
};

// Several subjects with several predicates: "Ann and Bob have the key or the card".
struct Group {
  std::vector<Words> subjects;
  std::vector<Words> predicates;
  std::string subject_joint;
  std::string predicate_joint;
  std::string joint;
};

// How many words its subject has: none if it starts with a verb, and all if it has no verb.
size_t SubjectSize(Words words, const Scope& scope, Story& story) {
  if (IsOneOf(words[0].word, kAuxiliaries) && words.size() > 1) return 0;
  if (FindReferent(words, scope, story)) return words.size();
  const size_t verb = std::ranges::find_if(
                          words, [](const Token& one) { return IsOneOf(one.word, kAuxiliaries); }) -
                      words.begin();
  if (verb > 0 && verb < words.size() && FindReferent(words.first(verb), scope, story)) return verb;
  for (size_t size = words.size() - 1; size > 0; --size) {
    // "the brass kye is" names nothing, though "the brass" may.
    const bool is_verb = verb == words.size() || size >= verb || words[size].word.ends_with('s') ||
                         IsOneOf(words[size].word, "no|never|still|now|already|also|secretly");
    if (is_verb && FindReferent(words.first(size), scope, story)) return size;
  }
  return verb;
}

std::vector<Piece> Pieces(Words words, const Scope& scope, Story& story) {
  std::vector<Piece> pieces;
  std::string joint;
  bool in_between = false;
  for (size_t start = 0, i = 0; i <= words.size(); ++i) {
    if (i < words.size()) {
      in_between |= words[i].word == "between";
      if (!IsOneOf(words[i].word, ",|and|or|but|nor") || std::exchange(in_between, false)) continue;
    }
    Words part = words.subspan(start, i - start);
    if (!part.empty()) part = Match(part, "if|when|then|now|also? either? that? *")[0];
    if (!part.empty()) {
      const size_t size =
          SubjectSize(part[0].word == "neither" && part.size() > 1 ? part.subspan(1) : part, scope,
                      story) +
          (part[0].word == "neither" && part.size() > 1 ? 1 : 0);
      pieces.push_back(size == part.size()
                           ? Piece{.rest = part, .joint = joint}
                           : Piece{part.first(size), part.subspan(size), {}, joint});
      joint = ",";
    }
    if (i < words.size() && words[i].word != ",")
      joint = IsOneOf(words[i].word, "or|nor") ? "or" : "and";
    start = i + 1;
  }
  // In "a, b or c" the comma is an "or".
  for (size_t i = pieces.size(); i-- > 1;) {
    if (pieces[i].joint == ",")
      pieces[i].joint = i + 1 < pieces.size() ? pieces[i + 1].joint : "and";
  }
  return pieces;
}

// What "the seal" says after "has the letter", and "locked" after "is closed".
Words Continued(Words before, Words rest, const Scope& scope, Story& story) {
  size_t kept = 1;
  while (kept + 1 < before.size() &&
         IsOneOf(before[kept].word, "be|have|not|never|no|longer|know|carry|wear|neither|either")) {
    ++kept;
  }
  if (IsOneOf(rest[0].word, "the|a|an|some") || FindReferent(rest, scope, story)) {
    for (size_t start = kept; start < before.size(); ++start) {
      if (!FindReferent(before.subspan(start), scope, story)) continue;
      kept = start;
      break;
    }
  } else if (rest[0].word.ends_with('s') && rest.size() > 1 &&
             FindReferent(rest.subspan(1), scope, story)) {
    return rest;  // "trusts Martha"
  }
  return story.Keep(Joined(before.first(kept), rest));
}

std::optional<std::vector<Group>> Groups(Words words, const Scope& scope, Story& story) {
  const std::vector<Piece> pieces = Pieces(words, scope, story);
  std::vector<Group> groups;
  Group next;
  for (size_t i = 0; i < pieces.size(); ++i) {
    const Piece& piece = pieces[i];
    if (next.subjects.empty()) next.joint = piece.joint;
    const bool starts_subjects = !piece.rest.empty() && i + 1 < pieces.size() &&
                                 !pieces[i + 1].subject.empty() &&
                                 IsOneOf(pieces[i + 1].predicate[0].word, "are|have|know|aren't") &&
                                 !IsOneOf(KeyOf(pieces[i + 1].subject), kPlayerWords) &&
                                 !KeyOf(pieces[i + 1].subject).ends_with('s');
    if (!piece.subject.empty() || groups.empty() || starts_subjects) {
      if (piece.subject.empty() && piece.rest.empty()) break;
      next.subject_joint = piece.joint;
      next.subjects.push_back(piece.subject.empty() ? piece.rest : piece.subject);
      if (piece.predicate.empty()) continue;
      next.predicates = {piece.predicate};
      groups.push_back(std::exchange(next, {}));
      continue;
    }
    Group& last = groups.back();
    last.predicate_joint = piece.joint;
    last.predicates.push_back(piece.rest.empty()
                                  ? piece.predicate
                                  : Continued(last.predicates.back(), piece.rest, scope, story));
  }
  if (!groups.empty() && next.subjects.empty()) return groups;
  if (words.size() > 1 && !pieces.empty() && pieces[0].rest.size() > 2 &&
      IsOneOf(words[0].word, "the|a|an")) {
    FailUnknown(words.first(2), story);
  } else {
    story.faults.Fail(words, Shown(words) +
                                 " does not say what is so of what; write a clause such as \"the "
                                 "door is open\" or \"Martha has the key\"");
  }
  return std::nullopt;
}

std::optional<Formula> ReadGroup(const Group& group, const Scope& scope, Mood mood, Story& story) {
  if (group.subjects.size() * group.predicates.size() > kMaxClauses) {
    story.faults.Fail(group.subjects[0], "this says too much at once; split the sentence");
    return std::nullopt;
  }
  const bool is_neither = group.subjects[0][0].word == "neither" && group.subjects[0].size() > 1;
  // One who does not have the key or the card has neither.
  const bool lacks_all = IsNegated(group.predicates[0]);
  std::vector<Formula> of_subjects;
  for (const Words subject : group.subjects) {
    std::vector<Formula> of_predicates;
    for (const Words predicate : group.predicates) {
      const bool skips = subject[0].word == "neither" && subject.size() > 1;
      std::optional<Formula> one =
          ReadClause(subject.subspan(skips ? 1 : 0), predicate, scope, mood, story);
      if (!one) return std::nullopt;
      of_predicates.push_back(*std::move(one));
    }
    of_subjects.push_back(group.predicate_joint == "or" && !lacks_all
                              ? Any(std::move(of_predicates))
                              : All(std::move(of_predicates)));
    if (is_neither) of_subjects.back() = Not(std::move(of_subjects.back()));
  }
  return group.subject_joint == "or" && !is_neither ? Any(std::move(of_subjects))
                                                    : All(std::move(of_subjects));
}

std::optional<Formula> ReadFormula(Words words, const Scope& scope, Mood mood, Story& story) {
  const std::optional<std::vector<Group>> groups = Groups(words, scope, story);
  if (!groups) return std::nullopt;
  std::vector<Formula> alternatives;
  for (const Group& group : *groups) {
    std::optional<Formula> one = ReadGroup(group, scope, mood, story);
    if (!one) return std::nullopt;
    if (alternatives.empty() || group.joint == "or") alternatives.push_back(Always());
    alternatives.back() = All({std::move(alternatives.back()), *std::move(one)});
  }
  return Any(std::move(alternatives));
}

// False if the formula leaves a choice.
bool AddChanges(const Formula& formula, Change change, std::vector<Change>& changes) {
  if (formula.kind == Kind::kAtom) {
    change.fact = formula.atom;
    changes.push_back(std::move(change));
    return true;
  }
  if (formula.kind == Kind::kNot) {
    change.positive = !change.positive;
    return AddChanges(formula.parts[0], std::move(change), changes);
  }
  if (formula.kind == (change.positive ? Kind::kForall : Kind::kExists)) {
    change.variables.push_back(formula.variables[0]);
    const Formula& body = formula.parts[0];
    // Quantified() puts what is said of the variable first.
    if (body.kind != (change.positive ? Kind::kOr : Kind::kAnd) || body.parts.empty())
      return AddChanges(body, std::move(change), changes);
    for (size_t i = 0; i + 1 < body.parts.size(); ++i)
      change.guard = All({change.guard, change.positive ? Not(body.parts[i]) : body.parts[i]});
    return AddChanges(body.parts.back(), std::move(change), changes);
  }
  return formula.kind == (change.positive ? Kind::kAnd : Kind::kOr) &&
         std::ranges::all_of(
             formula.parts, [&](const Formula& part) { return AddChanges(part, change, changes); });
}

}  // namespace

std::optional<Formula> ReadCondition(Words words, const Scope& scope, Story& story) {
  std::optional<Formula> condition = ReadFormula(words, scope, Mood::kAsking, story);
  if (condition && !scope.library) {
    ForEachAtom(*condition, [&](const Atom& atom, bool /*positive*/) {
      const auto found = story.predicates.find(atom.predicate);
      if (found != story.predicates.end() && found->second.asked.empty())
        found->second.asked = words;
    });
  }
  return condition;
}

std::optional<std::vector<Change>> ReadChanges(Words words, const Scope& scope, Story& story) {
  const std::optional<Formula> formula = ReadFormula(words, scope, Mood::kMaking, story);
  if (!formula) return std::nullopt;
  std::vector<Change> changes;
  if (AddChanges(*formula, {}, changes) && !changes.empty()) return changes;
  story.faults.Fail(words, Shown(words) +
                               " is nothing definite that can be made so; name one thing and its "
                               "new place or property, as in \"the lamp is lit\"");
  return std::nullopt;
}

std::optional<std::vector<Atom>> ReadAlternatives(Words words, Story& story) {
  const std::optional<Formula> formula = ReadFormula(words, {}, Mood::kMaking, story);
  if (!formula) return std::nullopt;
  std::vector<Atom> facts;
  for (const Formula& part : formula->parts) {
    const bool is_plain =
        part.kind == Kind::kAtom && story.predicates.contains(part.atom.predicate);
    if (is_plain && std::ranges::count(facts, part.atom) == 0) facts.push_back(part.atom);
  }
  if (formula->kind == Kind::kOr && facts.size() > 1 && facts.size() == formula->parts.size())
    return facts;
  story.faults.Fail(
      words,
      "these are no alternatives of which one is true; write \"The murderer is either Julian or "
      "Martha.\" or \"The key is either in the desk or in the chest.\"");
  return std::nullopt;
}

bool StartsWithName(Words words, const Scope& scope, Story& story) {
  if (words.empty()) return false;
  const size_t size = SubjectSize(words, scope, story);
  return size > 0 && size < words.size() && FindReferent(words.first(size), scope, story);
}

Atom Intention(const std::string& character, const Change& wanted) {
  std::string pattern = "(" + wanted.fact.predicate;
  Names arguments = {character};
  for (const std::string& argument : wanted.fact.arguments) {
    pattern += " %";
    arguments.push_back(argument);
  }
  return {"intends % " + (wanted.positive ? pattern + ")" : "(not " + pattern + "))"), arguments};
}

}  // namespace diorama::sentences
