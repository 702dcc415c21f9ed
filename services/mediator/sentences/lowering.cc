#include "services/mediator/sentences/lowering.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "common/words.h"
#include "services/mediator/sentences/nouns.h"
#include "services/mediator/sentences/pattern.h"

namespace diorama::sentences {
namespace {

using Outcome = Passage::Outcome;

std::vector<Atom> InitialFacts(const Story& story) {
  std::vector<Atom> facts = {{"player", {story.player}}};
  std::set<Atom> known;
  const auto add = [&](const Atom& fact) {
    if (known.insert(fact).second) facts.push_back(fact);
  };
  for (const Way& way : story.ways) {
    if (!way.later) add({"connected", {way.from, way.to}});
    const bool has_door = std::ranges::any_of(story.ways, [&](const Way& other) {
      return other.from == way.from && other.to == way.to && !other.door.empty();
    });
    if (!has_door) add({"nodoor", {way.from, way.to}});
    if (!way.door.empty()) add({"between", {way.door, way.from, way.to}});
    if (way.direction == "up") add({"above", {way.to, way.from}});
    if (way.direction == "down") add({"above", {way.from, way.to}});
  }
  std::set<std::string> open;  // Things whose place is left open.
  for (const std::vector<Atom>& choice : story.open_facts) {
    known.insert(choice.begin(), choice.end());
    if (const std::string* placed = PlacedBy(choice[0])) open.insert(*placed);
  }
  for (const Thing& thing : story.things) {
    if (!thing.holder.empty() && !open.contains(thing.name))
      add(thing.relation == "has" ? Atom{"has", {thing.holder, thing.name}}
                                  : Atom{thing.relation, {thing.name, thing.holder}});
    for (const auto& [predicate, value] : thing.properties) {
      if (value) add({predicate, {thing.name}});
    }
  }
  for (const Atom& fact : story.facts) add(fact);
  for (const auto& [person, thing] : story.interests) add({kInterested, {person, thing}});
  return facts;
}

// Inform's "end the story" is a defeat, but only beside a victory.
void SettleOutcomes(Story& story) {
  const bool has_victory = std::ranges::count(story.endings, Outcome::kWon, &Passage::outcome) > 0;
  for (Passage& ending : story.endings) {
    if (ending.outcome == Outcome::kUnsaid)
      ending.outcome = has_victory ? Outcome::kLost : Outcome::kWon;
  }
}

class Lowerer {
 public:
  explicit Lowerer(Story& story) : story_(story) {}

  Lowered Lower() {
    pddl::Problem& problem = lowered_.task.problem;
    problem.init = InitialFacts(story_);
    for (const Action& action : story_.actions) lowered_.actions.push_back(&action);
    // Leaving out "wear" leaves nothing to take off.
    do {
      FindPossible();
    } while (std::erase_if(lowered_.actions,
                           [&](const Action* action) { return !IsOfUse(*action); }) > 0);
    FindMobile();
    SetGoal();
    for (const Action* action : lowered_.actions)
      lowered_.task.domain.actions.push_back(LowerAction(*action));
    for (const Trigger& trigger : story_.triggers) {
      lowered_.task.domain.triggers.push_back(
          {.name = TextOf(trigger.source),
           .precondition = SpeltOut(trigger.when, {}, lowered_, story_),
           .effects = Effects(trigger.changes, {}, {}, false)});
    }
    WarnOfTheImpossible();
    return std::move(lowered_);
  }

 private:
  void ForEachChange(const std::function<void(const Change&, const Action*)>& visit) const {
    for (const Action* action : lowered_.actions) {
      for (const Change& change : action->changes) visit(change, action);
    }
    for (const Trigger& trigger : story_.triggers) {
      for (const Change& change : trigger.changes) visit(change, nullptr);
    }
  }

  void FindPossible() {
    std::set<std::string>& possible = lowered_.possible;
    possible.clear();
    for (const Atom& fact : lowered_.task.problem.init) possible.insert(fact.predicate);
    for (const std::vector<Atom>& choice : story_.open_facts) {
      for (const Atom& fact : choice) possible.insert(fact.predicate);
    }
    ForEachChange([&](const Change& change, const Action* action) {
      lowered_.changing.insert(change.fact.predicate);
      // Asking and telling only pass on what someone knows already.
      const bool passes_on =
          action != nullptr && action->library && action->talk && change.guard.IsEmpty();
      if (!change.positive || passes_on) return;
      possible.insert(change.fact.predicate);
      if (change.fact.predicate == "locked") possible.insert("closed");
      if (change.fact.predicate == "wears") possible.insert("has");
    });
  }

  void FindMobile() {
    for (const Thing& thing : story_.things) {
      if (thing.Is("portable") && (!thing.holder.empty() || !thing.hidden_by.empty()))
        lowered_.mobile.insert(thing.name);
    }
    for (const std::vector<Atom>& choice : story_.open_facts) {
      if (const std::string* placed = PlacedBy(choice[0])) lowered_.mobile.insert(*placed);
    }
    ForEachChange([&](const Change& change, const Action* action) {
      const std::string* placed = change.fact.predicate == "portable" ? change.fact.arguments.data()
                                                                      : PlacedBy(change.fact);
      if (placed == nullptr) return;
      if (!IsVariable(*placed)) {
        lowered_.mobile.insert(*placed);
      } else if (action == nullptr || !action->library) {
        for (const std::string& name : story_.AllOf(KindOf(*placed, change, action)))
          lowered_.mobile.insert(name);
      }
    });
  }

  std::string KindOf(const std::string& term, const Change& change, const Action* action) const {
    if (!IsVariable(term)) return story_.At(term).kind;
    for (const pddl::TypedName& variable : change.variables) {
      if (variable.name == term) return variable.types[0];
    }
    for (const Parameter& parameter :
         action == nullptr ? std::vector<Parameter>() : action->parameters) {
      if (parameter.variable == term) return parameter.kind;
    }
    return kThing;
  }

  bool IsOfUse(const Action& action) const {
    if (!action.library) return true;
    if (action.needs_occasion && action.occasions.empty()) return false;
    const auto is_lacking = [&](const Parameter& parameter) {
      const size_t least = parameter.kind == kPerson && parameter.variable != kWho ? 2 : 1;
      return story_.AllOf(parameter.kind).size() < least ||
             IsNever(Pruned(parameter.restriction, lowered_));
    };
    const auto is_hopeless = [&](const Need& need) {
      return need.library && IsNever(Pruned(need.condition, lowered_));
    };
    return std::ranges::none_of(action.parameters, is_lacking) &&
           std::ranges::none_of(action.needs, is_hopeless);
  }

  void SetGoal() {
    std::vector<Formula> won;
    std::vector<Formula> lost;
    for (const Passage& ending : story_.endings)
      (ending.outcome == Outcome::kWon ? won : lost)
          .push_back(SpeltOut(ending.when, {}, lowered_, story_));
    if (!lost.empty()) {
      story_.predicates["lost"];
      lowered_.task.domain.derivations.push_back({{"lost"}, Any(std::move(lost))});
      goes_on_ = Not(Fact("lost"));
    }
    if (won.empty()) {
      story_.faults.Warn({},
                         "the story cannot be won yet; add a sentence such as \"The story ends "
                         "when the player has the letter.\"");
      won.push_back(Fact(story_.AddFlag("story won")));
    }
    lowered_.task.problem.goal = All({Any(std::move(won)), goes_on_});
  }

  bool Serves(const Action& action, const Change& wanted) const {
    return std::ranges::any_of(action.changes, [&](const Change& change) {
      const bool is_alike =
          change.fact.predicate == wanted.fact.predicate && change.positive == wanted.positive;
      for (size_t i = 0; is_alike && i < change.fact.arguments.size(); ++i) {
        const std::string& own = change.fact.arguments[i];
        const std::string& other = wanted.fact.arguments[i];
        if (IsVariable(other)) continue;
        if (IsVariable(own) ? !story_.IsA(other, KindOf(own, change, &action)) : own != other)
          return false;
        if (change.fact.predicate == "at" && own != kWho && story_.IsA(other, kPerson))
          return false;
      }
      return is_alike;
    });
  }

  bool Wants(const std::string& person) const {
    return std::ranges::any_of(story_.wants,
                               [&](const auto& want) { return want.first == person; }) &&
           person != story_.player;
  }

  Names DoersOf(const Action& action) const {
    Names doers = action.doers;
    const bool has_motives =
        std::ranges::any_of(doers, [&](const std::string& one) { return Wants(one); });
    if (action.for_anyone && (action.library || has_motives))
      std::erase_if(doers,
                    [&](const std::string& one) { return one != story_.player && !Wants(one); });
    for (const auto& [person, wanted] : story_.wants) {
      if (action.library && Serves(action, wanted)) AddName(doers, person);
    }
    return doers;
  }

  // That the things which an action names are at hand, unless its clauses say where they are.
  static void AddPresence(const Action& action, std::vector<Formula>& needs, const Story& story) {
    std::set<std::string> placed;
    for (const Formula& need : Conjuncts(All(needs))) {
      const std::string* term =
          need.atom.predicate == "between" ? need.atom.arguments.data() : PlacedBy(need.atom);
      if (need.atom.predicate == "wears") term = &need.atom.arguments[1];
      if (term != nullptr) placed.insert(*term);
    }
    for (const Parameter& parameter : action.parameters) {
      const std::string& term = parameter.fixed.empty() ? parameter.variable : parameter.fixed;
      const bool is_person = story.IsKindOf(parameter.kind, kPerson);
      if (is_person && parameter.variable != kWho)
        needs.push_back(Not(Same(parameter.variable, kWho)));
      if (placed.contains(term) || !story.IsKindOf(parameter.kind, kThing) ||
          IsOneOf(parameter.after, "about|for"))
        continue;
      const bool is_tool = IsOneOf(parameter.after, "with|using") && !is_person &&
                           (parameter.fixed.empty() || story.At(term).Is("portable"));
      needs.insert(needs.begin(), is_person ? Fact("at", {term, kHere})
                                  : is_tool ? Fact("has", {kWho, term})
                                            : Fact(kPresent, {term, kHere, kWho}));
    }
  }

  Formula Settled(const Formula& formula, const std::vector<Parameter>& parameters,
                  bool only_player) const {
    const Formula spelt = SpeltOut(formula, parameters, lowered_, story_);
    if (!only_player) return spelt;
    return Rewritten(spelt, [&](const Atom& atom) {
      const bool is_of_doer =
          atom.predicate == "=" && atom.arguments[0] == kWho && !IsVariable(atom.arguments[1]);
      return is_of_doer ? Same(story_.player, atom.arguments[1])
                        : Fact(atom.predicate, atom.arguments);
    });
  }

  pddl::Action LowerAction(const Action& action) const {
    pddl::Action lowered{.name = action.name};
    const Names doers = DoersOf(action);
    const bool only_player = doers == Names{story_.player};
    std::vector<Formula> needs;
    for (const Need& need : action.needs)
      needs.push_back(need.library ? Pruned(need.condition, lowered_) : need.condition);
    if (action.needs_occasion) needs.push_back(Any(action.occasions));
    AddPresence(action, needs, story_);
    std::vector<Formula> all = {only_player ? Fact("player", {kWho}) : Among(kWho, doers)};
    for (const Parameter& parameter : action.parameters) {
      lowered.parameters.push_back({parameter.variable, {parameter.kind}});
      all.push_back(parameter.fixed.empty() ? parameter.restriction
                                            : Same(parameter.variable, parameter.fixed));
    }
    all.push_back(Settled(All(std::move(needs)), action.parameters, only_player));
    all.push_back(goes_on_);
    std::set<std::string> seen;
    std::vector<Formula> parts = Conjuncts(All(std::move(all)));
    std::erase_if(parts,
                  [&](const Formula& part) { return !seen.insert(pddl::ToText(part)).second; });
    lowered.effects = Effects(action.changes, parts, &action, only_player);
    lowered.precondition = All(std::move(parts));
    if (std::ranges::any_of(doers, [&](const std::string& one) { return Wants(one); }))
      lowered.agents = {kWho};
    return lowered;
  }

  // What else follows from a change: a thing leaves its old place, and what is locked is closed.
  std::vector<Change> WithConsequences(const Change& change, const std::vector<Formula>& known,
                                       const Action* action) const {
    std::vector<Change> all;
    const auto add = [&](Atom fact, bool positive, const char* kind = nullptr) {
      if (!positive && !lowered_.possible.contains(fact.predicate)) return;
      all.push_back({change.guard, change.variables, std::move(fact), positive});
      if (kind != nullptr) all.back().variables.push_back({"?x", {kind}});
    };
    const auto& [predicate, arguments] = change.fact;
    const auto is_known = [&](const Atom& fact) {
      return std::ranges::count(known, fact, &Formula::atom) > 0;
    };
    if (predicate == "wears" && change.positive && !is_known({"has", arguments}))
      all = WithConsequences({change.guard, change.variables, {"has", arguments}}, known, action);
    if (const std::string* moved = change.positive ? PlacedBy(change.fact) : nullptr) {
      const auto old = std::ranges::find_if(known, [&](const Formula& need) {
        const std::string* placed = PlacedBy(need.atom);
        return placed != nullptr &&
               (*placed == *moved ||
                (*placed == kWho && *moved == story_.player && action != nullptr &&
                 !action->library && action->doers == Names{*moved}));
      });
      if (old != known.end()) {
        add(old->atom, false);
      } else {
        add({"at", {*moved, "?x"}}, false, kRoom);
      }
      if (old == known.end() && !story_.IsKindOf(KindOf(*moved, change, action), kPerson)) {
        add({"has", {"?x", *moved}}, false, kPerson);
        for (const char* relation : {"in", "on"}) add({relation, {*moved, "?x"}}, false, kThing);
      }
      const bool is_usual = action != nullptr && action->library && change.guard.IsEmpty();
      if (!is_usual && (IsVariable(*moved) || story_.At(*moved).Is("wearable")) &&
          !story_.IsKindOf(KindOf(*moved, change, action), kPerson))
        add({"wears", {"?x", *moved}}, false, kPerson);
    }
    if (predicate == "has" && !change.positive) add({"wears", arguments}, false);
    const bool is_authors = action == nullptr || !action->library || !change.guard.IsEmpty();
    if (is_authors && predicate == "locked" && change.positive) add({"closed", arguments}, true);
    if (is_authors && predicate == "closed" && !change.positive) add({"locked", arguments}, false);
    if (const auto found = story_.predicates.find(predicate);
        found != story_.predicates.end() && change.positive) {
      for (const std::string& rival : found->second.rivals) add({rival, arguments}, false);
    }
    if (predicate != kNowhere) all.push_back(change);
    return all;
  }

  std::vector<pddl::Effect> Effects(const std::vector<Change>& changes,
                                    const std::vector<Formula>& known, const Action* action,
                                    bool only_player) const {
    std::vector<pddl::Effect> effects;
    Names keys;
    for (const Change& stated : changes) {
      std::vector<Parameter> kinds =
          action == nullptr ? std::vector<Parameter>() : action->parameters;
      for (const pddl::TypedName& variable : stated.variables)
        kinds.push_back({variable.name, variable.types[0]});
      const Formula guard = Settled(stated.guard, kinds, only_player);
      if (IsNever(guard)) continue;
      const std::string guard_text = pddl::ToText(guard);
      for (Change& change : WithConsequences(stated, known, action)) {
        const std::string key = pddl::ToText(change.variables) + guard_text;
        const size_t at = std::ranges::find(keys, key) - keys.begin();
        if (at == keys.size()) {
          keys.push_back(key);
          effects.push_back({change.variables, guard});
        }
        std::vector<Atom>& list = change.positive ? effects[at].adds : effects[at].deletes;
        if (std::ranges::count(list, change.fact) == 0) list.push_back(std::move(change.fact));
      }
    }
    return effects;
  }

  // A property that is asked about and never so is most likely misspelt.
  void WarnOfTheImpossible() const {
    Names spellings;
    for (const auto& [words, adjective] : story_.adjectives) {
      if (lowered_.possible.contains(adjective.predicate)) spellings.push_back(words);
    }
    for (const auto& [name, predicate] : story_.predicates) {
      if (predicate.asked.empty() || lowered_.possible.contains(name) || predicate.kinds.empty())
        continue;
      const std::string near = DidYouMean(Suggest(name, spellings));
      story_.faults.Warn(
          predicate.asked,
          absl::StrCat("\"", name, "\" is never true of anything",
                       near.empty() ? "; say so at the start, or in a rule with \"now\"" : near));
    }
    for (const Thing& thing : story_.things) {
      const bool is_out_of_play = thing.holder.empty() && !lowered_.mobile.contains(thing.name);
      const bool matters = story_.IsA(thing.name, kPerson) ||
                           std::ranges::count(story_.things, thing.name, &Thing::holder) > 0;
      if (is_out_of_play && matters && story_.IsA(thing.name, kThing))
        story_.faults.Warn(
            thing.source,
            story_.The(thing.name) +
                " is in no room, and nothing brings it into one; write \"… is in the Hall.\"");
    }
  }

  Story& story_;
  Lowered lowered_;
  // That the story is not lost.
  Formula goes_on_;
};

}  // namespace

Lowered Lower(Story& story) {
  SettleOutcomes(story);
  return Lowerer(story).Lower();
}

}  // namespace diorama::sentences
