#include "services/mediator/sentences/rules.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/words.h"
#include "services/mediator/sentences/bodies.h"
#include "services/mediator/sentences/conditions.h"
#include "services/mediator/sentences/english.h"
#include "services/mediator/sentences/pattern.h"
#include "services/mediator/sentences/phrases.h"

namespace diorama::sentences {
namespace {

using Type = Rule::Type;

constexpr char kCannot[] = "You cannot do that.";
constexpr char kNotNow[] = "You cannot do that now.";

// That the changes would change something. Always, if that depends on more than they say.
Formula Undone(const std::vector<Change>& changes) {
  std::vector<Formula> done;
  for (const Change& change : changes) {
    if (!change.guard.IsEmpty() || !change.variables.empty()) return Always();
    if (change.fact.predicate.starts_with("intends ")) continue;
    const Formula fact = Fact(change.fact.predicate, change.fact.arguments);
    done.push_back(change.positive ? fact : Not(fact));
  }
  return done.empty() ? Always() : Not(All(std::move(done)));
}

Formula ConditionOf(const Rule& rule, const Scope& scope, Story& story) {
  if (rule.when.empty()) return Always();
  Formula condition = ReadCondition(rule.when, scope, story).value_or(Always());
  return rule.unless ? Not(std::move(condition)) : condition;
}

// "light-lamp"; if that is taken, with more of its words.
std::string NameFor(const Action& action, const Story& story) {
  Names plain = {action.commands[0][0]};
  Names whole = plain;
  Names kinds = plain;
  for (const std::string& word : absl::MakeSpan(action.commands[0]).subspan(1)) {
    const auto parameter = std::ranges::find(action.parameters, word, &Parameter::variable);
    const bool is_slot = parameter != action.parameters.end();
    if (is_slot && parameter->fixed.empty()) {
      kinds.push_back(parameter->kind);
      continue;
    }
    whole.push_back(is_slot ? parameter->fixed : word);
    const bool is_filler =
        !is_slot && IsOneOf(word, "to|from|with|in|on|at|of|about|into|for|through|out|off");
    if (!is_filler) plain.push_back(whole.back());
  }
  // "go from here to", "take … out of".
  if (action.library) whole.resize(std::min(whole.size(), size_t{2}));
  const auto is_free = [&](const std::string& name) {
    return name != "wait" && !name.ends_with("-fails") &&
           std::ranges::count(story.actions, name, &Action::name) == 0;
  };
  const bool says_more = action.library && whole.size() > 1 && IsOneOf(whole[1], "on|in|off");
  for (const Names* words : {says_more ? &whole : &plain, &whole, &kinds}) {
    if (std::string name = PddlName(absl::StrJoin(*words, " ")); is_free(name)) return name;
  }
  for (int number = 2;; ++number) {
    if (std::string name = absl::StrCat(PddlName(absl::StrJoin(plain, " ")), "-", number);
        is_free(name))
      return name;
  }
}

void AddCommands(std::vector<Names> commands, Action& action, Story& story) {
  for (Names& command : commands) {
    for (std::string& word : command) {
      const auto fixed = std::ranges::find(action.parameters, word, &Parameter::fixed);
      if (fixed != action.parameters.end()) word = fixed->variable;
    }
    if (command.empty() || IsVariable(command[0])) continue;
    story.verbs.insert(command[0]);
    if (std::ranges::count(action.commands, command) == 0)
      action.commands.push_back(std::move(command));
  }
}

std::optional<Action> ReadAction(const Rule& rule, Words who, Words phrase, bool library,
                                 Story& story) {
  std::optional<Action> action = MakeAction(who, phrase, library, story);
  if (!action) return action;
  action->source = rule.source;
  const Scope scope = ScopeOf(*action, story);
  if (Formula when = ConditionOf(rule, scope, story); !when.IsEmpty())
    action->needs.push_back({std::move(when), kNotNow});
  Body body =
      ReadBody(*rule.clauses, rule.type == Type::kAction ? BodyStyle::kAction : BodyStyle::kOutcome,
               scope, story);
  std::ranges::move(body.needs, std::back_inserter(action->needs));
  action->changes = std::move(body.changes);
  action->tellings = std::move(body.tellings);
  action->harmful = body.harmful;
  action->talk = body.talk;
  action->minor = body.minor;
  action->needs_occasion = library && action->changes.empty();
  action->name = NameFor(*action, story);
  // "cut the rope" will do for "cut the rope with the knife".
  for (Names command = action->commands[0];
       !library && command.size() > 2 && IsVariable(command.back()) &&
       IsOneOf(command[command.size() - 2], "with|using|in|at|from|on");) {
    command.resize(command.size() - 2);
    body.commands.push_back(command);
  }
  if (!body.phrase.empty()) {
    action->phrase = body.phrase;
    action->commands.insert(action->commands.begin(), body.commands[0]);
  }
  story.verbs.insert(action->commands[0][0]);
  AddCommands(std::move(body.commands), *action, story);
  if (!library) action->needs.push_back({Undone(action->changes), "That is done already."});
  return action;
}

void AddAction(Action action, Story& story) {
  if (story.actions.size() < kMaxActions) {
    story.actions.push_back(std::move(action));
  } else {
    story.faults.Fail(action.source,
                      absl::StrCat("the story has over ", kMaxActions, " actions; split it"));
  }
}

// A rule about giving or telling lets the character be given or told.
void NoteInterests(const Fit& fit, Story& story) {
  for (const Need& need : fit.action->needs) {
    if (need.condition.atom.predicate != kInterested) continue;
    const auto allowed = [&](const std::string& variable) {
      const auto found = fit.candidates.find(variable);
      if (found != fit.candidates.end()) return found->second;
      const auto parameter =
          std::ranges::find(fit.action->parameters, variable, &Parameter::variable);
      return parameter == fit.action->parameters.end() ? Names() : story.AllOf(parameter->kind);
    };
    const Names things = allowed(need.condition.atom.arguments[1]);
    for (const std::string& person : allowed(need.condition.atom.arguments[0])) {
      for (const std::string& thing : things) story.interests.emplace(person, thing);
    }
  }
}

void AddNeeds(const Formula& when, const std::vector<Need>& needs, Action& action) {
  // The author's refusals come before the library's, in their own order.
  auto place = std::ranges::find(action.needs, true, &Need::library);
  for (const Need& need : needs)
    place = action.needs.insert(place, {Any({Not(when), need.condition}), need.refusal}) + 1;
}

void AddOutcome(const Fit& fit, const Formula& when, Body body, Story& story) {
  Action& action = *fit.action;
  action.occasions.push_back(All(
      {when, body.tellings.empty() || !body.changes.empty() ? Undone(body.changes) : Always()}));
  NoteInterests(fit, story);
  const size_t earlier = action.changes.size();
  for (Change& change : body.changes) {
    change.guard = All({when, std::move(change.guard)});
    // A thing ends up where the last word puts it.
    const std::string* moved =
        change.positive && change.variables.empty() ? PlacedBy(change.fact) : nullptr;
    for (size_t i = 0; moved != nullptr && i < earlier; ++i) {
      Change& other = action.changes[i];
      const std::string* also = other.positive ? PlacedBy(other.fact) : nullptr;
      const auto parameter =
          also == nullptr ? action.parameters.end()
                          : std::ranges::find(action.parameters, *also, &Parameter::variable);
      if (parameter == action.parameters.end()) continue;
      const auto allowed = fit.candidates.find(*also);
      const bool may_be = IsVariable(*moved)                ? *moved == *also
                          : allowed != fit.candidates.end() ? HasName(allowed->second, *moved)
                                                            : story.IsA(*moved, parameter->kind);
      if (may_be) other.guard = All({other.guard, Not(All({change.guard, Same(*also, *moved)}))});
    }
    action.changes.push_back(std::move(change));
  }
  // Before the action's own words, and after those of earlier rules.
  auto place =
      std::ranges::find_if(action.tellings, [](const Telling& one) { return one.when.IsEmpty(); });
  for (Telling& telling : body.tellings) {
    telling.when = All({when, std::move(telling.when)});
    place = action.tellings.insert(place, std::move(telling)) + 1;
  }
}

void Apply(const Rule& rule, const std::vector<Fit>& fits, Story& story) {
  const bool refuses =
      rule.type == Type::kInstead || rule.type == Type::kNever || rule.type == Type::kOnly;
  const size_t endings = story.endings.size();
  for (const Fit& fit : fits) {
    story.endings.resize(endings);  // Each action would add the same again.
    const Formula condition = ConditionOf(rule, fit.scope, story);
    const BodyStyle style = refuses || (rule.type == Type::kCheck && rule.source[0].word == "check")
                                ? BodyStyle::kRefusal
                            : rule.type == Type::kAction ? BodyStyle::kAction
                                                         : BodyStyle::kOutcome;
    Body body = ReadBody(*rule.clauses, style, fit.scope, story);
    AddCommands(std::move(body.commands), *fit.action, story);
    if (refuses) {
      if (!body.changes.empty() && rule.type != Type::kInstead)
        story.faults.Fail(rule.source,
                          "a rule that forbids an action changes nothing; put the \"now\" in a "
                          "rule that starts with \"After\"");
      const bool is_whole =
          std::ranges::any_of(body.needs, [](const Need& need) { return IsNever(need.condition); });
      const Formula when = All({fit.when, rule.type == Type::kOnly ? Not(condition) : condition});
      if (!is_whole && (rule.type != Type::kInstead || body.needs.empty()))
        body.needs.push_back({Never(), rule.when.empty() ? kCannot : kNotNow});
      AddNeeds(when, body.needs, *fit.action);
      continue;
    }
    if (rule.type == Type::kAction) body.needs.push_back({condition, kNotNow});
    const Formula when = rule.type == Type::kAction ? fit.when : All({fit.when, condition});
    AddNeeds(when, body.needs, *fit.action);
    if (!body.changes.empty() || !body.tellings.empty() || rule.type == Type::kAction)
      AddOutcome(fit, when, std::move(body), story);
  }
}

// Whether the author's "To unlock the safe" does the work of the library's action itself.
bool Replaces(const Action& own, const Action& other) {
  return std::ranges::any_of(own.changes, [&](const Change& change) {
    const bool is_own_thing = std::ranges::any_of(own.parameters, [&](const Parameter& parameter) {
      const std::string& term = parameter.fixed.empty() ? parameter.variable : parameter.fixed;
      return parameter.variable != kWho && parameter.variable != kHere &&
             HasName(change.fact.arguments, term);
    });
    return is_own_thing && std::ranges::any_of(other.changes, [&](const Change& usual) {
             return usual.guard.IsEmpty() &&
                    (usual.fact.predicate == change.fact.predicate ||
                     (PlacedBy(usual.fact) != nullptr && PlacedBy(change.fact) != nullptr) ||
                     (IsOneOf(usual.fact.predicate, "closed|locked") &&
                      IsOneOf(change.fact.predicate, "closed|locked")));
           });
  });
}

// Whether `own` names only whom the player speaks to, where `other` needs a topic too.
bool LacksTopicOf(const Action& own, const Action& other, const Story& story) {
  return other.talk && own.parameters.size() < other.parameters.size() &&
         std::ranges::all_of(
             own.parameters,
             [&](const Parameter& parameter) {
               return parameter.variable == kHere || story.IsKindOf(parameter.kind, kPerson);
             });
}

// "To …" and "Instead of …" may be an action of their own, or a rule about one that there is.
void ReadActionOrRule(const Rule& rule, Words who, Words phrase, Story& story) {
  std::vector<Fit> fits = FindFits(who, phrase, /*strict=*/rule.type != Type::kInstead, story);
  if (rule.type == Type::kAction)
    std::erase_if(fits, [](const Fit& fit) { return !fit.action->library; });
  const size_t endings = story.endings.size();
  std::optional<Action> own = ReadAction(rule, who, phrase, false, story);
  if (!own) return;
  // "To question a person" is no rule about asking, which could not happen without a topic.
  if (rule.type == Type::kAction)
    std::erase_if(fits, [&](const Fit& fit) { return LacksTopicOf(*own, *fit.action, story); });
  const bool is_own =
      fits.empty() || (rule.type == Type::kInstead ? !own->changes.empty()
                                                   : std::ranges::any_of(fits, [&](const Fit& fit) {
                                                       return Replaces(*own, *fit.action);
                                                     }));
  if (!is_own) {
    story.endings.resize(endings);
    return Apply(rule, fits, story);
  }
  for (const Fit& fit : fits) {
    const Formula when =
        rule.type == Type::kInstead ? ConditionOf(rule, fit.scope, story) : Always();
    AddNeeds(All({fit.when, when}), {{Never(), ""}}, *fit.action);
  }
  AddAction(*std::move(own), story);
}

void ReadTrigger(const Rule& rule, Story& story) {
  const bool is_start = static_cast<bool>(Match(rule.phrase, "the? play|story|game begins|starts"));
  const std::optional<Formula> when = is_start ? Always() : ReadCondition(rule.phrase, {}, story);
  if (!when) return;
  const size_t endings = story.endings.size();
  Body body = ReadBody(*rule.clauses, BodyStyle::kOutcome, {}, story);
  if (rule.clauses->empty() || !body.needs.empty()) {
    story.faults.Fail(
        rule.source, "this does not say what then happens; add \", now …\" or \", say \\\"…\\\"\"");
    return;
  }
  Passage passage{rule.source, *when};
  for (const Telling& telling : body.tellings) {
    if (!telling.doer.empty()) passage.texts.push_back({telling.when, telling.doer});
  }
  if (story.endings.size() == endings + 1 && body.changes.size() == 1) {
    story.endings.back().when = All({*when, body.changes[0].guard});
    if (!passage.texts.empty()) story.endings.back().texts = passage.texts;
    return;
  }
  if (!body.changes.empty()) {
    Formula fresh = Undone(body.changes);
    if (!rule.again || fresh.IsEmpty()) {
      passage.when = Fact(story.AddFlag("once " + KeyOf(rule.phrase)));
      fresh = Not(passage.when);
      body.changes.push_back({.fact = passage.when.atom});
    }
    story.triggers.push_back(
        {rule.source, All({*when, std::move(fresh)}), std::move(body.changes)});
  }
  if (passage.texts.empty()) return;
  if (is_start) {
    story.opening += (story.opening.empty() ? "" : "\n\n") + passage.texts.back().text;
  } else {
    story.announcements.push_back(std::move(passage));
  }
}

void FailNoAction(Words who, Words phrase, Story& story) {
  if (!who.empty() && !FindReferent(who, {}, story)) {
    FailUnknown(who, story);
    return;
  }
  if (const Parts parts = Match(phrase, "* =the *");
      parts && !Match(parts[2], "* to|with|about|on|in|from *")) {
    const Words name(parts[1].data(), parts[2].size() + 1);
    if (!FindReferent(name, {}, story) && !FailUnknown(name, story)) return;
  }
  story.faults.Fail(phrase, "no action fits " + Shown(phrase) + "; add one that starts with \"To " +
                                WithoutIng(WithoutS(phrase[0].word)) +
                                " …:\", or use one of the everyday actions");
}

void ReadTyped(const Rule& rule, Story& story) {
  const std::vector<Fit> fits =
      FindFits(story.Keep(WordsAt("anyone", rule.phrase[0])),
               Match(rule.phrase, "* it *") ? rule.phrase.first(1) : rule.phrase, false, story);
  if (fits.empty()) FailNoAction({}, rule.phrase, story);
  for (const Fit& fit : fits) {
    Names slots = fit.action->commands[0];
    std::erase_if(slots, [](const std::string& word) { return !IsVariable(word); });
    for (const Token& token : rule.when) {
      size_t next = 0;
      const auto slot = [&](Words /*name*/) { return next < slots.size() ? slots[next++] : ""; };
      if (token.quoted()) AddCommands({ReadCommand(token, slot, story)}, *fit.action, story);
    }
  }
}

void ReadRule(const Rule& rule, Story& story) {
  if (rule.type == Type::kTyped) return ReadTyped(rule, story);
  auto [who, phrase] =
      rule.who.empty() ? SplitSubject(rule.phrase, story) : std::pair(rule.who, rule.phrase);
  if (rule.type == Type::kInstead) return ReadActionOrRule(rule, who, phrase, story);
  Rule own = rule;
  if (const Parts parts = Match(phrase, "* while|when|if *"); parts && rule.type == Type::kWhen) {
    phrase = parts[0];
    own.when = parts[1];
  }
  const bool forbids = rule.type == Type::kNever || rule.type == Type::kOnly;
  const bool may_fit = rule.type != Type::kWhen || !who.empty();
  const std::vector<Fit> fits =
      may_fit ? FindFits(who, phrase, !forbids, story) : std::vector<Fit>();
  if (!fits.empty()) return Apply(own, fits, story);
  if (rule.type == Type::kWhen ||
      (rule.type == Type::kAfter && StartsWithName(rule.phrase, {}, story)))
    return ReadTrigger(rule, story);
  const bool is_known = std::ranges::any_of(
      story.verbs, [&](const auto& verb) { return IsFormOf(phrase[0].word, verb); });
  const bool has_unknown_name =
      is_known && Match(phrase, "* the *") && !FindReferent(Match(phrase, "* the *")[1], {}, story);
  if (forbids || has_unknown_name) return FailNoAction(who, phrase, story);
  // As in Inform, "After pushing the button" needs no word that there is such an action.
  if (std::optional<Action> action = ReadAction(rule, who, phrase, false, story))
    AddAction(*std::move(action), story);
}

}  // namespace

void NoteVerbs(const std::vector<Rule>& rules, Story& story) {
  for (const Rule& rule : rules) {
    const std::string& verb = rule.phrase[0].word;
    if (rule.type == Type::kAction || (rule.type <= Type::kAfter && verb.ends_with("ing")))
      story.verbs.insert(WithoutIng(verb));
  }
}

void ReadRules(const std::vector<Rule>& rules, bool library, Story& story) {
  const auto defines = [](const Rule& rule) {
    return rule.type == Type::kAction ||
           (rule.type == Type::kOnly &&
            std::ranges::any_of(*rule.clauses, [](const Sentence& clause) {
              return IsOneOf(clause.tokens[0].word, "now|then");
            }));
  };
  for (const Rule& rule : rules) {
    if (!defines(rule) || story.faults.full()) continue;
    if (!library) {
      Rule own = rule;
      own.type = Type::kAction;
      ReadActionOrRule(own, rule.who, rule.phrase, story);
    } else if (std::optional<Action> action =
                   ReadAction(rule, rule.who, rule.phrase, true, story)) {
      AddAction(*std::move(action), story);
    }
  }
  // Those that may add an action come before those that need one.
  for (const bool needs_one : {false, true}) {
    for (const Rule& rule : rules) {
      if (!defines(rule) && (rule.type > Type::kAfter) == needs_one && !story.faults.full())
        ReadRule(rule, story);
    }
  }
}

void RecordEvents(Story& story) {
  for (size_t i = 0; i < story.events.size() && !story.faults.full(); ++i) {
    const Event event = story.events[i];
    const std::vector<Fit> fits = FindFits(event.subject, event.phrase, true, story);
    if (fits.empty()) FailNoAction({}, event.phrase, story);
    story.predicates[event.flag].phrase = TextOf(event.subject) + " " + TextOf(event.phrase);
    for (const Fit& fit : fits)
      AddOutcome(fit, fit.when, {.changes = {{.fact = {event.flag}}}}, story);
  }
}

}  // namespace diorama::sentences
