#include "services/mediator/sentences/phrases.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "common/words.h"
#include "services/mediator/sentences/english.h"
#include "services/mediator/sentences/pattern.h"

namespace diorama::sentences {
namespace {

using Quantity = Referent::Quantity;

constexpr size_t kMaxArguments = 3;    // Besides who and where.
constexpr size_t kLongestPhrase = 30;  // Words.

// Takes "(called the key)" off the end of `words`, and returns "key".
std::string TakeAlias(Words& words) {
  const Parts parts = Match(words, "* ( called * )");
  if (!parts) return "";
  words = parts[0];
  return KeyOf(WithoutArticle(parts[1]));
}

// The longest noun phrase at the start of `words`, as a parameter, and how many words it has.
std::optional<std::pair<Parameter, size_t>> TakeParameter(Words words, const Action& action,
                                                          Story& story) {
  const Scope scope{.library = action.library};
  for (size_t size = words.size(); size > 0; --size) {
    Words noun = words.first(size);
    std::string alias = TakeAlias(noun);
    const bool is_bare = WithoutArticle(noun).size() == noun.size();
    const std::optional<Referent> referent = FindReferent(noun, scope, story);
    if (!referent || referent->quantity > Quantity::kSome) continue;
    // "light" in "shed light on the map" is no thing called the light.
    if (is_bare && referent->quantity == Quantity::kOne && !story.At(referent->term).proper)
      continue;
    Parameter parameter{.kind = referent->kind};
    if (referent->quantity == Quantity::kOne) {
      parameter.fixed = alias = referent->term;
    } else if (alias.empty()) {
      alias = !is_bare ? noun.back().word : referent->kind == kPerson ? "person" : referent->kind;
    }
    parameter.aliases = {alias};
    parameter.variable = "?" + PddlName(alias);
    while (IsOneOf(parameter.variable, "?who|?here|?one|?other|?room|?there|?x|?") ||
           parameter.variable.starts_with("?holder") ||
           std::ranges::count(action.parameters, parameter.variable, &Parameter::variable) > 0) {
      parameter.variable.insert(1, parameter.variable == "?room" ? "that-" : "second-");
      parameter.aliases = {alias, "second " + alias, "other " + alias};
    }
    if (parameter.fixed.empty())
      parameter.restriction =
          Substituted(referent->restriction, referent->term, parameter.variable);
    return std::pair(std::move(parameter), size);
  }
  return std::nullopt;
}

bool SetDoers(Words who, Action& action, Story& story) {
  if (who.empty()) action.doers = {story.player};
  for (const Words one : SplitList(who, /*or_too=*/true)) {
    const auto referent = FindReferent(one, {.library = action.library}, story, kWho);
    if (!referent) return FailUnknown(one, story);
    if (!story.IsKindOf(referent->kind, kPerson))
      return story.faults.Fail(
          one, Shown(one) +
                   " is no person, and cannot act; say that it is one, or write \"When …, now …\"");
    action.for_anyone |= referent->kind == kPerson && referent->quantity != Quantity::kOne;
    for (const std::string& name : CandidatesOf(*referent, story)) AddName(action.doers, name);
    if (!referent->restriction.IsEmpty()) action.needs.push_back({referent->restriction, ""});
    action.parameters[0].aliases.push_back(KeyOf(WithoutArticle(one)));
  }
  return true;
}

bool IsMisspelt(Words words, const Story& story) {
  const std::string name = PddlName(KeyOf(words));
  return name.size() > 3 && std::ranges::any_of(story.things, [&](const Thing& thing) {
           return thing.name.size() <= name.size() + 1 && EditDistance(thing.name, name) == 1;
         });
}

// What the words of a rule make of one parameter.
bool FitSlot(Words words, const Parameter& parameter, bool strict, Fit& fit, Story& story) {
  const std::string alias = TakeAlias(words);
  std::vector<Formula> choices;
  Names candidates;
  std::string kind = parameter.kind;
  const std::vector<Words> items = SplitList(words, /*or_too=*/true);
  for (const Words item : items) {
    const std::optional<Referent> referent = FindReferent(item, {}, story, parameter.variable);
    if (!referent || referent->quantity == Quantity::kNone) return false;
    const size_t before = candidates.size();
    for (const std::string& name : CandidatesOf(*referent, story)) {
      const Formula suits = Rewritten(parameter.restriction, [&](const Atom& atom) {
        return story.At(name).Is(atom.predicate) ? Always() : Never();
      });
      if (story.IsA(name, parameter.kind) && (parameter.fixed.empty() || parameter.fixed == name) &&
          !(strict && fit.action->library && IsNever(suits))) {
        candidates.push_back(name);
      }
    }
    if (candidates.size() == before) continue;
    if (items.size() == 1 && story.IsKindOf(referent->kind, kind)) kind = referent->kind;
    choices.push_back(
        referent->quantity == Quantity::kOne
            ? Same(parameter.variable, referent->term)
            : All({IsOfKind(parameter.variable, parameter.kind, referent->kind, story),
                   referent->restriction}));
    if (referent->quantity != Quantity::kOne)
      fit.scope.aliases.insert(fit.scope.aliases.begin(),
                               {item.back().word, parameter.variable, kind});
  }
  if (candidates.empty()) return false;
  const bool is_one = choices.size() == 1 && choices[0].kind == Formula::Kind::kEquals;
  const std::string term = is_one ? candidates[0] : parameter.variable;
  for (Scope::Alias& known : fit.scope.aliases) {
    if (known.term == parameter.variable) known = {known.words, term, kind};
  }
  if (!alias.empty()) fit.scope.aliases.insert(fit.scope.aliases.begin(), {alias, term, kind});
  if (parameter.fixed.empty() || !is_one) fit.when = All({fit.when, Any(std::move(choices))});
  fit.candidates[parameter.variable] = std::move(candidates);
  return true;
}

bool FitCommand(absl::Span<const std::string> command, Words words, bool strict, bool partly,
                Fit& fit, Story& story) {
  if (words.empty()) return command.empty() || partly;
  if (command.empty()) return false;
  const auto parameter =
      std::ranges::find(fit.action->parameters, command[0], &Parameter::variable);
  if (parameter == fit.action->parameters.end()) {
    const Words rest =
        IsOneOf(words[0].word, "the|a|an") && words.size() > 1 ? words.subspan(1) : words;
    return rest[0].word == command[0] &&
           FitCommand(command.subspan(1), rest.subspan(1), strict, partly, fit, story);
  }
  for (size_t size = words.size(); size > 0; --size) {
    const bool can_end =
        size == words.size() ||
        (command.size() > 1 && (IsVariable(command[1]) || words[size].word == command[1]));
    if (!can_end) continue;
    Fit tried = fit;
    if (FitSlot(words.first(size), *parameter, strict, tried, story) &&
        FitCommand(command.subspan(1), words.subspan(size), strict, partly, tried, story)) {
      fit = std::move(tried);
      return true;
    }
  }
  return false;
}

std::vector<Fit> FitsOfWords(Words phrase, bool strict, bool partly, Story& story) {
  std::vector<Fit> fits;
  for (Action& action : story.actions) {
    for (const Names& command : action.commands) {
      if (command.empty() || !IsFormOf(phrase[0].word, command[0])) continue;
      Fit fit{&action, Always(), ScopeOf(action, story)};
      // The library's own names for its arguments are not the author's.
      fit.scope.library = false;
      if (action.library) {
        std::erase_if(fit.scope.aliases, [&](const Scope::Alias& alias) {
          return story.short_names.contains(alias.words);
        });
      }
      if (!FitCommand(absl::MakeSpan(command).subspan(1), phrase.subspan(1), strict, partly, fit,
                      story))
        continue;
      fits.push_back(std::move(fit));
      break;
    }
  }
  return fits;
}

// "going north from the Hall"
std::vector<Fit> FitsOfDirection(Words phrase, Story& story) {
  if (!IsFormOf(phrase[0].word, "go") && !IsFormOf(phrase[0].word, "walk")) return {};
  const Parts from = Match(phrase.subspan(1), "* from|in|of *");
  const std::string direction = DirectionOf(from ? from[0] : phrase.subspan(1));
  const std::string room = from ? FindThing(from[1], story) : "";
  if (direction.empty() || (from && room.empty())) return {};
  std::vector<Fit> fits =
      FitsOfWords(story.Keep(WordsAt("go to somewhere", phrase[0])), false, false, story);
  for (Fit& fit : fits) {
    std::vector<Formula> ways;
    for (const Way& way : story.ways) {
      if (way.direction == direction && (room.empty() || way.from == room))
        ways.push_back(All({Same(kHere, way.from), Same(fit.candidates.begin()->first, way.to)}));
    }
    fit.when = Any(std::move(ways));
  }
  std::erase_if(fits, [](const Fit& fit) { return IsNever(fit.when); });
  return fits;
}

}  // namespace

std::optional<Action> MakeAction(Words who, Words phrase, bool library, Story& story) {
  Action action{.source = phrase, .library = library, .parameters = {{kWho, kPerson}}};
  if (!SetDoers(who, action, story)) return std::nullopt;
  const bool is_plain =
      std::ranges::none_of(phrase, &Token::quoted) && !PddlName(phrase[0].word).empty();
  if (!is_plain || phrase.size() > kLongestPhrase || IsOneOf(phrase[0].word, "the|a|an")) {
    story.faults.Fail(
        phrase, Shown(phrase) + " names no action; start with a verb, as in \"light the lamp\"");
    return std::nullopt;
  }
  const std::string verb = WithoutIng(phrase[0].word);
  Names command = {verb};
  action.phrase = verb;
  Parameter here{kHere, kRoom};
  for (size_t i = 1; i < phrase.size();) {
    const Words rest = phrase.subspan(i);
    auto found = TakeParameter(rest, action, story);
    if (!found && rest[0].word != "here") {
      if (Match(rest, "the *") &&
          (IsMisspelt(rest.subspan(1), story) || IsMisspelt(rest.subspan(1, 1), story))) {
        FailUnknown(IsMisspelt(rest.subspan(1), story) ? rest : rest.first(2), story);
        return std::nullopt;
      }
      if (!IsOneOf(rest[0].word, "the|a|an|,|(|)")) command.push_back(rest[0].word);
      action.phrase += " " + rest[0].text;
      ++i;
      continue;
    }
    Parameter parameter = found ? found->first : here;
    parameter.after = phrase[i - 1].word;
    if (parameter.kind == kRoom && !parameter.fixed.empty() &&
        IsOneOf(parameter.after, "in|at|from|inside"))
      parameter.variable = kHere;
    if (std::ranges::count(action.parameters, parameter.variable, &Parameter::variable) > 0 ||
        action.parameters.size() > kMaxArguments + (library ? 1 : 0)) {
      story.faults.Fail(phrase, absl::StrCat("an action names up to ", kMaxArguments,
                                             " things and one place; say the rest with \"must\""));
      return std::nullopt;
    }
    const bool is_proper = !parameter.fixed.empty() && story.At(parameter.fixed).proper;
    command.push_back(parameter.variable);
    action.phrase += (is_proper ? " " : " the ") + parameter.variable;
    action.parameters.push_back(std::move(parameter));
    i += found ? found->second : 1;
  }
  if (std::ranges::count(action.parameters, kHere, &Parameter::variable) == 0)
    action.parameters.push_back(here);
  action.commands = {std::move(command)};
  return action;
}

Scope ScopeOf(const Action& action, const Story& story) {
  Scope scope{.actor = kWho, .library = action.library};
  const auto add = [&](const Names& all, const Parameter& parameter) {
    const std::string& term = parameter.fixed.empty() || parameter.variable == kHere
                                  ? parameter.variable
                                  : parameter.fixed;
    for (const std::string& words : all) scope.aliases.push_back({words, term, parameter.kind});
  };
  int nouns = 0;
  for (const Parameter& parameter : action.parameters) {
    if (parameter.fixed.empty() && (parameter.variable != kWho || action.doers.size() > 1))
      add(parameter.aliases, parameter);
    if (parameter.variable == kWho) {
      add({"actor", "they"}, parameter);
    } else if (parameter.variable == kHere) {
      add({"here", "location"}, parameter);
    } else if (++nouns < 3) {
      add(nouns == 1 ? Names{"noun", "it", "them"} : Names{"second noun"}, parameter);
    }
  }
  // "he" is the one other person that the action names, or else its doer.
  for (const Parameter& parameter : action.parameters) {
    if (parameter.variable != kWho && story.IsKindOf(parameter.kind, kPerson))
      add({"he", "she", "him", "her"}, parameter);
  }
  add({"he", "she", "him", "her"}, action.parameters[0]);
  return scope;
}

std::vector<Fit> FindFits(Words who, Words phrase, bool strict, Story& story) {
  if (phrase.empty() || phrase.size() > kLongestPhrase) return {};
  std::vector<Fit> fits = FitsOfDirection(phrase, story);
  if (fits.empty()) fits = FitsOfWords(phrase, strict, false, story);
  if (fits.empty()) fits = FitsOfWords(phrase, strict, true, story);
  if (const Parts parts = Match(phrase, "* in|at *"); fits.empty() && parts) {
    const std::string room = FindThing(parts[1], story);
    if (room.empty() || !story.IsA(room, kRoom)) return {};
    fits = FindFits(who, parts[0], strict, story);
    for (Fit& fit : fits) fit.when = All({fit.when, Same(kHere, room)});
    return fits;
  }
  Names doers = {story.player};
  Formula restriction;
  if (!who.empty()) {
    const std::optional<Referent> referent = FindReferent(who, {}, story, kWho);
    if (!referent) return {};
    doers = CandidatesOf(*referent, story);
    restriction = referent->restriction;
  }
  const bool is_anyone =
      !who.empty() && doers.size() > 1 && doers.size() == story.AllOf(kPerson).size();
  std::erase_if(fits, [&](const Fit& fit) {
    return !fit.action->library && std::ranges::none_of(doers, [&](const auto& one) {
      return HasName(fit.action->doers, one);
    });
  });
  for (Fit& fit : fits) {
    const bool is_settled = is_anyone || (!fit.action->library && fit.action->doers == doers);
    fit.when = All({is_settled ? Always() : Among(kWho, doers), restriction, fit.when});
    if (doers.size() == 1) fit.candidates[kWho] = doers;
  }
  return fits;
}

std::pair<Words, Words> SplitSubject(Words words, Story& story) {
  for (size_t size = words.size(); size-- > 1;) {
    const std::optional<Referent> referent = FindReferent(words.first(size), {}, story);
    if (referent && story.IsKindOf(referent->kind, kPerson))
      return {words.first(size), Match(words.subspan(size), "trying|first|finally? *")[0]};
  }
  return {{}, words};
}

}  // namespace diorama::sentences
