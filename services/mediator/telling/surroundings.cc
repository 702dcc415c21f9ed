#include "services/mediator/telling/surroundings.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/words.h"
#include "services/mediator/sentences/english.h"
#include "services/mediator/sentences/pattern.h"

namespace diorama::telling {
namespace {

constexpr char kNoObjective[] = "Look around, and see what you can do";

std::vector<const pddl::Atom*> AllOf(const Facts& facts, const auto& predicates, size_t arity) {
  std::vector<const pddl::Atom*> all;
  for (const std::string& predicate : predicates) {
    for (const pddl::Atom* fact : facts.Of(predicate)) {
      if (fact->arguments.size() == arity) all.push_back(fact);
    }
  }
  return all;
}

}  // namespace

Surroundings::Surroundings(const Script& script, const mediation::System& system,
                           const planner::State& state)
    : script_(script), system_(system), facts_(system.task(), state) {
  const mediation::View view = system.sight().Look(state);
  const Names& objects = system.task().objects;
  if (view.location != mediation::kNobody) location_ = objects[view.location];
  for (mediation::ObjectId id = 0; id < std::ssize(objects); ++id) {
    if (!view.Sees(id)) continue;
    in_sight_.insert(objects[id]);
    if (id != view.location && id != system.cast().player) things_.push_back(objects[id]);
  }
  const mediation::SightWords& words = system.story()->settings.sight;
  for (const auto& [relation, predicates] :
       {std::pair("has", &words.has), {"in", &words.in}, {"on", &words.on}, {"at", &words.at}}) {
    const size_t thing = predicates == &words.has ? 1 : 0;
    for (const pddl::Atom* fact : AllOf(facts_, *predicates, 2)) {
      const std::string& host = fact->arguments[1 - thing];
      if (Sees(fact->arguments[thing]) && Sees(host))
        places_.try_emplace(fact->arguments[thing], Place{host == location_         ? "at"
                                                          : predicates == &words.at ? "on"
                                                                                    : relation,
                                                          host});
    }
  }
}

bool Surroundings::Sees(const std::string& object) const { return in_sight_.contains(object); }

Names Surroundings::Topics() const {
  Names topics;
  for (const pddl::Atom* fact : AllOf(facts_, script_.staging().predicates().knows(), 2)) {
    if (fact->arguments[0] == script_.player()) topics.push_back(fact->arguments[1]);
  }
  return topics;
}

bool Surroundings::IsShut(const std::string& object) const {
  return std::ranges::any_of(system_.story()->settings.sight.closed,
                             [&](const std::string& word) { return facts_.Has({word, {object}}); });
}

std::vector<Surroundings::Exit> Surroundings::Exits() const {
  std::vector<Exit> exits;
  for (const pddl::Atom* way : AllOf(facts_, script_.staging().predicates().connection(), 2)) {
    const std::string& to = way->arguments[1];
    if (way->arguments[0] != location_ || std::ranges::count(exits, to, &Exit::to) > 0) continue;
    Exit exit{to};
    for (const v1::WayRule& rule : script_.staging().ways()) {
      if (rule.from() == location_ && rule.to() == to) exit.direction = rule.direction();
      if (rule.from() == to && rule.to() == location_ && exit.direction.empty())
        exit.direction = sentences::Opposite(rule.direction());
    }
    for (const pddl::Atom* door : AllOf(facts_, system_.story()->settings.sight.between, 3)) {
      if (std::minmax(door->arguments[1], door->arguments[2]) == std::minmax(location_, to))
        exit.door = door->arguments[0];
    }
    exit.is_shut = !exit.door.empty() && IsShut(exit.door);
    exits.push_back(std::move(exit));
  }
  return exits;
}

bool Surroundings::Shows(const pddl::Atom& fact) const {
  const v1::FactRule* rule = script_.RuleOf(fact);
  if (rule != nullptr && rule->secret())
    return !rule->revealed().empty() &&
           script_.Match(rule->revealed(), facts_, Numbered(fact.arguments));
  if (fact.arguments.empty() || !Sees(fact.arguments[0])) return false;
  const mediation::SightWords& words = system_.story()->settings.sight;
  const v1::Vocabulary& meanings = script_.staging().predicates();
  if (HasName(meanings.knows(), fact.predicate)) return fact.arguments[0] == script_.player();
  if (HasName(meanings.connection(), fact.predicate) || HasName(words.between, fact.predicate))
    return true;
  const auto is_among = [&](const auto&... lists) {
    return (HasName(lists, fact.predicate) || ...);
  };
  // A fact that no rule tells may be a secret of the story's, such as (murderer julian).
  return std::ranges::all_of(fact.arguments, [&](const std::string& one) { return Sees(one); }) &&
         (is_among(words.at, words.has, words.on, words.in, words.closed, meanings.wears()) ||
          (rule != nullptr && !rule->silent() && !rule->text().empty()));
}

Names Surroundings::Held(const std::string& host, const char* relation) const {
  Names held;
  for (const std::string& thing : things_) {
    const auto place = places_.find(thing);
    if (place != places_.end() && place->second.host == host && place->second.relation == relation)
      held.push_back(thing);
  }
  return held;
}

Names Surroundings::Traits(const std::string& object) const {
  constexpr std::string_view kIs = "the ?1 is ";
  Names traits;
  const bool is_described = !script_.NounOf(object).descriptions().empty();
  for (const v1::FactRule& rule : script_.staging().facts()) {
    const pddl::Atom fact{rule.predicate(), {object}};
    // An author who describes a thing says there what state it is in.
    if (is_described && !sentences::IsOneOf(fact.predicate, "closed|locked|lit|asleep|dead"))
      continue;
    if (rule.text().starts_with(kIs) && !rule.secret() && facts_.Has(fact) &&
        script_.RuleOf(fact) == &rule && Shows(fact))
      traits.push_back(rule.text().substr(kIs.size()));
  }
  if (HasName(traits, "locked")) std::erase(traits, "closed");
  for (const pddl::Atom* worn : AllOf(facts_, script_.staging().predicates().wears(), 2)) {
    if (worn->arguments[1] == object) traits.emplace_back("worn");
  }
  return traits;
}

std::string Surroundings::Item(const std::string& object) const {
  const Names traits = Traits(object);
  return script_.A(object) + (traits.empty() ? "" : " (" + Listed(traits) + ")");
}

std::string Surroundings::Items(const Names& objects) const {
  Names items;
  for (const std::string& object : objects) items.push_back(Item(object));
  return Listed(items);
}

std::string Surroundings::Contents(const std::string& holder) const {
  std::string text;
  for (const char* relation : {"on", "in"}) {
    const Names held = Held(holder, relation);
    if (held.empty()) continue;
    const bool are_several = held.size() > 1 || script_.NounOf(held[0]).plural();
    Append(text, absl::StrCat(Capitalised(relation), " ", script_.The(holder),
                              are_several ? " are " : " is ", Items(held), "."));
  }
  const Names had = Held(holder, "has");
  if (!had.empty())
    Append(text, script_.Fill("The ?1 has ", Numbered({holder})) + Items(had) + ".");
  return text;
}

std::string Surroundings::ExitsInWords() const {
  Names ways;
  for (const Exit& exit : Exits()) {
    std::string way = exit.direction;
    const Names traits = exit.door.empty() ? Names() : Traits(exit.door);
    if (!exit.door.empty())
      Append(way,
             "by " + script_.The(exit.door) + (traits.empty() ? "" : " (" + Listed(traits) + ")"));
    if (!exit.is_shut) Append(way, "to " + script_.The(exit.to));
    ways.push_back(std::move(way));
  }
  return ways.empty() ? "" : "You can go " + Listed(ways, " or ") + ".";
}

std::string Surroundings::Description() const {
  std::string text;
  if (location_.empty()) {
    // A story with no places shows its state, as far as its staging tells it.
    for (const v1::FactRule& rule : script_.staging().facts()) {
      for (const pddl::Atom* fact : facts_.Of(rule.predicate())) {
        if (script_.RuleOf(*fact) == &rule && Shows(*fact) && !rule.text().empty())
          Append(text, Capitalised(script_.Fill(rule.text(), Numbered(fact->arguments))) + ".");
      }
    }
    return text;
  }
  text = script_.FirstOf(script_.NounOf(location_).descriptions(), facts_, {{"?self", location_}});
  std::string seen;
  Names people;
  Names plain;
  for (const std::string& thing : things_) {
    const v1::Noun& noun = script_.NounOf(thing);
    const auto place = places_.find(thing);
    if (place == places_.end() || place->second.relation != "at" || noun.scenery()) continue;
    const auto is_its = [&](const pddl::Atom& fact) {
      return fact.arguments == Names{thing, location_};
    };
    if (!noun.initial_appearance().empty() &&
        std::ranges::any_of(system_.task().lifted->problem.init, is_its)) {
      Append(seen, noun.initial_appearance());
    } else {
      (script_.IsCharacter(thing) ? people : plain).push_back(thing);
    }
  }
  if (!people.empty())
    Append(seen, Capitalised(Items(people)) + (people.size() > 1 ? " are here." : " is here."));
  if (!plain.empty()) Append(seen, "You can see " + Items(plain) + ".");
  for (const std::string& thing : things_) Append(seen, Contents(thing));
  Append(text, seen, "\n");
  Append(text, ExitsInWords(), "\n");
  return text;
}

std::string Surroundings::Inventory() const {
  const Names held = Held(script_.player(), "has");
  return held.empty() ? "You are carrying nothing." : "You are carrying " + Items(held) + ".";
}

std::string Surroundings::Examined(const std::string& object) const {
  if (object == location_) return Description();
  std::string text =
      script_.FirstOf(script_.NounOf(object).descriptions(), facts_, {{"?self", object}});
  if (object == script_.player()) return text.empty() ? Inventory() : text;
  if (!Sees(object))
    return text.empty() ? "You know of " + script_.The(object) + ", and no more." : text;
  if (const Names traits = Traits(object); !traits.empty())
    Append(text, script_.Fill("The ?1 is ", Numbered({object})) + Listed(traits) + ".");
  Append(text, Contents(object));
  return text.empty() ? "You see nothing special about " + script_.The(object) + "." : text;
}

Names Surroundings::KnownOnlyTo(const std::string& character) const {
  const Names learnt = Topics();
  Names topics;
  for (const pddl::Atom* fact : AllOf(facts_, script_.staging().predicates().knows(), 2)) {
    if (fact->arguments[0] == character && !HasName(learnt, fact->arguments[1]))
      topics.push_back(fact->arguments[1]);
  }
  return topics;
}

std::string Surroundings::Evasion(const std::string& speaker, const std::string& topic) const {
  const Binding asking = Numbered({script_.player(), speaker, topic});
  for (const v1::ActionRule& rule : script_.staging().actions()) {
    if (!HasName(rule.prose().commands(), "ask ?2 about ?3")) continue;
    for (const v1::Wording& refusal : rule.prose().refusals()) {
      // It must not name what the player has yet to learn of.
      if (refusal.text().find("?3") != std::string::npos) continue;
      if (const std::optional<Binding> bound = script_.Match(refusal.when(), facts_, asking))
        return script_.Fill(refusal.text(), *bound);
    }
  }
  return "";
}

std::string Surroundings::Remark(const std::string& speaker, const std::string& about) const {
  const Binding self = {{"?self", speaker}};
  const bool is_out = std::ranges::any_of(Traits(speaker), [](const std::string& trait) {
    return sentences::IsOneOf(trait, "asleep|dead");
  });
  if (is_out) return script_.Fill("The ?self does not stir.", self);
  // What a character alone knows is told by the step of asking, which may have its conditions.
  const Names kept = KnownOnlyTo(speaker);
  const bool is_kept = HasName(kept, about);
  for (const v1::Remark& remark : script_.staging().remarks()) {
    if (is_kept || remark.speaker() != speaker || remark.about() != about) continue;
    if (const std::optional<Binding> bound = script_.Match(remark.when(), facts_, self))
      return script_.Fill("The ?self says, \"" + remark.text() + "\"", *bound);
  }
  // One who has nothing else to say lets on that they keep something back.
  for (const std::string& topic : is_kept ? Names{about} : kept) {
    if (std::string evasion = Evasion(speaker, topic); !evasion.empty()) return evasion;
  }
  return script_.Fill(about.empty() ? "The ?self has nothing to say just now."
                                    : "The ?self has nothing to say about that.",
                      self);
}

const v1::Campaign::Passage* Surroundings::Ending() const {
  for (const v1::Campaign::Passage& ending : script_.staging().campaign().endings()) {
    if (!ending.when().empty() && script_.Match(ending.when(), facts_)) return &ending;
  }
  return nullptr;
}

std::string Surroundings::Objective() const {
  for (const v1::Campaign::Passage& objective : script_.staging().campaign().objectives()) {
    if (const std::optional<Binding> bound = script_.Match(objective.when(), facts_))
      return Capitalised(script_.Fill(objective.text(), *bound));
  }
  // Any other part of the goal might give the story away: (arrested julian).
  const pddl::Formula& goal = system_.task().lifted->problem.goal;
  const mediation::SightWords& words = system_.story()->settings.sight;
  Names aims;
  for (const pddl::Formula& part :
       goal.kind == pddl::Formula::Kind::kAnd ? goal.parts : std::vector{goal}) {
    const bool is_negated = part.kind == pddl::Formula::Kind::kNot;
    const pddl::Atom& fact = is_negated ? part.parts[0].atom : part.atom;
    if (fact.arguments.empty() || facts_.Has(fact) != is_negated) continue;
    const v1::FactRule* rule = script_.RuleOf(fact);
    std::string aim = rule == nullptr || rule->secret() ? ""
                      : is_negated                      ? rule->negated_objective()
                                                        : rule->objective();
    const bool is_own = fact.arguments[0] == script_.player();
    if (aim.empty() && !is_negated && fact.arguments.size() == 2) {
      if (HasName(words.has, fact.predicate))
        aim = is_own ? "get the ?2" : "see that the ?1 gets the ?2";
      if (HasName(words.at, fact.predicate) && is_own) aim = "reach the ?2";
    }
    if (!aim.empty()) aim[0] = absl::ascii_tolower(aim[0]);
    if (!aim.empty()) aims.push_back(script_.Fill(aim, Numbered(fact.arguments)));
  }
  return aims.empty() ? kNoObjective : Capitalised(Listed(aims, ", and "));
}

}  // namespace diorama::telling
