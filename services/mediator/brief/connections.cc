#include <map>
#include <set>

#include "common/words.h"
#include "services/mediator/brief/story_facts.h"

namespace diorama::mediator::brief {
namespace {

using v1::Connection;

// Gathers one-way steps into connections, in the order of their first mention.
class Ways {
 public:
  explicit Ways(const std::vector<Location>& locations) {
    for (const Location& location : locations) locations_.insert(location.name);
  }

  void Add(const std::string& from, const std::string& to, bool later) {
    if (from == to || !locations_.contains(from) || !locations_.contains(to)) return;
    if (Connection* known = Find(from, to)) {
      known->set_one_way(known->one_way() && known->between(0) == from);
      known->set_later(known->later() && later);
      return;
    }
    pairs_[std::minmax(from, to)] = all_.size();
    Connection& way = all_.emplace_back();
    way.add_between(from);
    way.add_between(to);
    way.set_one_way(true);
    way.set_later(later);
    way.set_has_door(true);
  }

  Connection* Find(const std::string& a, const std::string& b) {
    const auto found = pairs_.find(std::minmax(a, b));
    return found == pairs_.end() ? nullptr : &all_[found->second];
  }

  std::vector<Connection>& all() { return all_; }

 private:
  std::set<std::string> locations_;
  std::map<std::pair<std::string, std::string>, size_t> pairs_;
  std::vector<Connection> all_;
};

void AddStated(const StoryFacts& facts, Ways& ways) {
  for (const bool later : {false, true}) {
    for (const std::string& predicate : facts.vocabulary().connection()) {
      const auto [forward, backward] = DirectionsOf(predicate, facts.domain(), facts.vocabulary());
      const Words one(&predicate, &predicate + 1);
      for (const Names& pair : later ? facts.Later(one, 2) : facts.AtFirst(one, 2)) {
        if (forward) ways.Add(pair[0], pair[1], later);
        if (backward) ways.Add(pair[1], pair[0], later);
      }
    }
  }
}

// With ways stated already, only the moves up and down.
absl::Status AddMoves(const StoryFacts& facts, const StoryMap& map, Ways& ways) {
  const bool takes_all = ways.all().empty();
  if (takes_all && !facts.prospects().known) {
    return absl::InvalidArgumentError(
        "the story has too many actions to find its moves among; state its connections, as in "
        "(connected hall yard), or name their predicate under predicates.connection");
  }
  for (const Prospects::Move& move : facts.prospects().moves) {
    if (!takes_all && !map.climbs.contains({move.from, move.to}) &&
        !map.climbs.contains({move.to, move.from})) {
      continue;
    }
    if (map.characters.empty() ||
        std::ranges::count(map.characters, move.mover, &v1::StoryThing::name) > 0) {
      ways.Add(move.from, move.to, false);
    }
  }
  return absl::OkStatus();
}

void AddEntrances(const StoryFacts& facts, Ways& ways) {
  const std::vector<Names> places = facts.AtFirst(facts.vocabulary().at(), 2);
  for (const Names& entrance : facts.AtFirst(facts.vocabulary().leads_to(), 2)) {
    for (const Names& place : places) {
      if (place[0] != entrance[0]) continue;
      ways.Add(place[1], entrance[1], false);
      Connection* way = ways.Find(place[1], entrance[1]);
      if (way != nullptr && way->door().empty()) way->set_door(entrance[0]);
    }
  }
}

void HangDoors(const StoryFacts& facts, Ways& ways) {
  const Vocabulary& words = facts.vocabulary();
  for (const auto& doors : {facts.AtFirst(words.between(), 3), facts.Later(words.between(), 3)}) {
    for (const Names& door : doors) {
      Connection* way = ways.Find(door[1], door[2]);
      if (way != nullptr && way->door().empty()) way->set_door(door[0]);
    }
  }
  for (const Names& pair : facts.AtFirst(words.no_door(), 2)) {
    if (Connection* way = ways.Find(pair[0], pair[1])) way->set_has_door(!way->door().empty());
  }
  for (const Names& pair : facts.AtFirst(words.closed(), 2)) {
    if (Connection* way = ways.Find(pair[0], pair[1])) way->set_closed(true);
  }
  const std::vector<Names> closed = facts.AtFirst(words.closed(), 1);
  for (Connection& way : ways.all()) {
    if (std::ranges::count(closed, Names{way.door()}) > 0) way.set_closed(true);
  }
}

absl::Status CheckLimits(const std::vector<Connection>& connections) {
  if (connections.size() > kMaxConnections) {
    return Invalid("the story connects ", connections.size(),
                   " pairs of locations, and a world holds ", kMaxConnections, "; split it");
  }
  std::map<std::string, int> neighbours;
  for (const Connection& connection : connections) {
    for (const std::string& end : connection.between()) {
      if (++neighbours[end] <= kMaxNeighbours) continue;
      return Invalid(end, " has more than the limit of ", kMaxNeighbours,
                     " neighbours; split it in two");
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<Connection>> FindConnections(const StoryFacts& facts,
                                                        const StoryMap& map) {
  Ways ways(map.locations);
  AddStated(facts, ways);
  if (map.locations.size() > 1) RETURN_IF_ERROR(AddMoves(facts, map, ways));
  AddEntrances(facts, ways);
  RETURN_IF_ERROR(CheckLimits(ways.all()));
  HangDoors(facts, ways);
  return std::move(ways.all());
}

}  // namespace diorama::mediator::brief
