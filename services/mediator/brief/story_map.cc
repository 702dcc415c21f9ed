#include "services/mediator/brief/story_map.h"

#include <map>
#include <set>

#include "absl/strings/ascii.h"
#include "common/status.h"
#include "common/utf8.h"
#include "common/words.h"
#include "services/mediator/brief/storeys.h"
#include "services/mediator/brief/story_facts.h"

namespace diorama::mediator::brief {
namespace {

struct Whereabouts {
  std::string relation;
  std::string host;
};

// Of each thing, by the first fact that places it: at the start, or else by some action.
std::map<std::string, Whereabouts> FindWhereabouts(const StoryFacts& facts, bool later) {
  const Vocabulary& words = facts.vocabulary();
  std::map<std::string, Whereabouts> all;
  for (const auto& [relation, predicates] : {std::pair("has", &words.has()),
                                             {"in", &words.in()},
                                             {"on", &words.on()},
                                             {"at", &words.at()}}) {
    const int thing = predicates == &words.has() ? 1 : 0;
    for (const Names& fact : later ? facts.Later(*predicates, 2) : facts.AtFirst(*predicates, 2)) {
      all.try_emplace(fact[thing], Whereabouts{relation, fact[1 - thing]});
    }
  }
  return all;
}

// What is called one, what is connected, and whatever else things are at that is itself nowhere.
std::set<std::string> FindLocations(const StoryFacts& facts,
                                    const std::map<std::string, Whereabouts>& whereabouts) {
  const Vocabulary& words = facts.vocabulary();
  std::set<std::string> locations;
  for (const std::string& object : facts.objects()) {
    if (facts.IsA(object, words.location())) locations.insert(object);
  }
  for (const Names& pair : facts.AtFirst(words.connection(), 2)) {
    locations.insert(pair.begin(), pair.end());
  }
  for (const auto& places : {facts.AtFirst(words.at(), 2), facts.Later(words.at(), 2)}) {
    for (const Names& place : places) {
      if (!whereabouts.contains(place[1]) && !facts.IsA(place[1], words.character())) {
        locations.insert(place[1]);
      }
    }
  }
  return locations;
}

v1::StoryThing Describe(const std::string& name, const StoryFacts& facts,
                        const std::map<std::string, Whereabouts>& whereabouts,
                        const std::set<std::string>& locations) {
  v1::StoryThing thing;
  thing.set_name(name);
  for (const std::string& type : facts.TypesOf(name)) thing.add_types(type);
  const auto own = whereabouts.find(name);
  if (own == whereabouts.end()) return thing;
  // The count ends a chain of holders that runs in a circle.
  auto link = own;
  for (size_t steps = 0; link != whereabouts.end() && steps <= whereabouts.size(); ++steps) {
    if (locations.contains(link->second.host)) {
      thing.set_location(link->second.host);
      break;
    }
    link = whereabouts.find(link->second.host);
  }
  if (locations.contains(own->second.host)) {
    thing.set_relation("at");
  } else {
    thing.set_relation(own->second.relation == "at" ? "on" : own->second.relation);
    thing.set_holder(own->second.host);
  }
  thing.set_fixed(thing.relation() == "at" && facts.prospects().known &&
                  !facts.prospects().moved.contains(name));
  return thing;
}

absl::StatusOr<std::string> FindPlayer(const StoryFacts& facts, const std::string& asked) {
  const std::string name = absl::AsciiStrToLower(asked);
  if (name.empty()) {
    const std::vector<Names> players = facts.AtFirst(facts.vocabulary().player(), 1);
    return players.empty() ? "" : players[0][0];
  }
  if (HasName(facts.objects(), name)) return name;
  return Invalid("the player ", Quoted(name), " is not in the story",
                 DidYouMean(Suggest(name, facts.objects())));
}

absl::Status CheckCounts(const StoryMap& map) {
  if (map.locations.empty()) {
    return Invalid(
        "the story has no locations; give it facts such as (location hall) and (at ann hall), or "
        "name its own predicates for them in a staging file");
  }
  if (map.locations.size() > kMaxSpaces) {
    return Invalid("the story has ", map.locations.size(), " locations, and a world holds ",
                   kMaxSpaces, "; split it");
  }
  if (const size_t things = map.props.size() + map.characters.size(); things > kMaxThings) {
    return Invalid("the story has ", things, " props and characters, and a world holds ",
                   kMaxThings, "; split it");
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<StoryMap> MapStory(const pddl::LiftedTask& task, const Vocabulary& vocabulary,
                                  const std::string& player) {
  const StoryFacts facts(task, vocabulary);
  const auto at_first = FindWhereabouts(facts, false);
  const auto later = FindWhereabouts(facts, true);
  const std::set<std::string> locations = FindLocations(facts, at_first);
  std::set<std::string> doors;
  for (const Names& fact : facts.AtFirst(vocabulary.between(), 3)) doors.insert(fact[0]);
  for (const Names& fact : facts.AtFirst(vocabulary.leads_to(), 2)) doors.insert(fact[0]);

  StoryMap map;
  ASSIGN_OR_RETURN(map.player, FindPlayer(facts, player));
  if (locations.contains(map.player)) {
    return Invalid(map.player + " is a location; name a character as the player");
  }
  for (const std::string& name : facts.objects()) {
    if (locations.contains(name)) {
      map.locations.push_back({name, facts.TypesOf(name)});
    } else if (name == map.player || facts.IsA(name, vocabulary.character())) {
      map.characters.push_back(Describe(name, facts, at_first, locations));
      map.characters.back().set_fixed(false);
    } else if (!doors.contains(name) && (at_first.contains(name) || later.contains(name))) {
      map.props.push_back(Describe(name, facts, at_first, locations));
    }
  }
  RETURN_IF_ERROR(CheckCounts(map));
  map.climbs = FindClimbs(facts, map.locations);
  ASSIGN_OR_RETURN(map.connections, FindConnections(facts, map));
  return map;
}

}  // namespace diorama::mediator::brief
