#include "services/mediator/brief/connections.h"

#include <map>
#include <utility>

#include "absl/strings/str_format.h"
#include "common/words.h"

namespace diorama::mediator::brief {
namespace {

// Gathers one-way steps into connections, in the order of their first mention.
class Ways {
 public:
  explicit Ways(const std::vector<Location>& locations) {
    for (const Location& location : locations) indices_.emplace(location.name, indices_.size());
  }

  void Add(const std::string& from, const std::string& to, bool later) {
    if (from == to || !indices_.contains(from) || !indices_.contains(to)) return;
    if (Connection* known = Find(from, to)) {
      known->one_way &= known->from == indices_[from];
      known->later &= later;
      return;
    }
    pairs_[std::minmax(from, to)] = all_.size();
    all_.push_back({.from = indices_[from], .to = indices_[to], .one_way = true, .later = later});
  }

  Connection* Find(const std::string& a, const std::string& b) {
    const auto found = pairs_.find(std::minmax(a, b));
    return found == pairs_.end() ? nullptr : &all_[found->second];
  }

  std::vector<Connection>& all() { return all_; }

 private:
  std::map<std::string, int> indices_;
  std::map<std::pair<std::string, std::string>, size_t> pairs_;
  std::vector<Connection> all_;
};

void AddStated(const StoryFacts& facts, Ways& ways) {
  for (const bool later : {false, true}) {
    for (const std::string& predicate : facts.vocabulary().connection) {
      const auto [forward, backward] = DirectionsOf(predicate, facts.domain(), facts.vocabulary());
      for (const Names& pair :
           later ? facts.Later({predicate}, 2) : facts.AtFirst({predicate}, 2)) {
        if (forward) ways.Add(pair[0], pair[1], later);
        if (backward) ways.Add(pair[1], pair[0], later);
      }
    }
  }
}

absl::Status AddMoves(const StoryFacts& facts, const StoryMap& map, Ways& ways) {
  if (!facts.prospects().known) {
    return absl::InvalidArgumentError(
        "the story has too many actions to find its moves among; state its connections, as in "
        "(connected hall yard), or name their predicate under predicates.connection");
  }
  for (const Prospects::Move& move : facts.prospects().moves) {
    if (map.characters.empty() ||
        std::ranges::count(map.characters, move.mover, &Thing::name) > 0) {
      ways.Add(move.from, move.to, false);
    }
  }
  return absl::OkStatus();
}

void AddEntrances(const StoryFacts& facts, Ways& ways) {
  const std::vector<Names> places = facts.AtFirst(facts.vocabulary().at, 2);
  for (const Names& entrance : facts.AtFirst(facts.vocabulary().leads_to, 2)) {
    for (const Names& place : places) {
      if (place[0] != entrance[0]) continue;
      ways.Add(place[1], entrance[1], false);
      Connection* way = ways.Find(place[1], entrance[1]);
      if (way != nullptr && way->door.empty()) way->door = entrance[0];
    }
  }
}

void HangDoors(const StoryFacts& facts, Ways& ways) {
  const Vocabulary& words = facts.vocabulary();
  for (const auto& doors : {facts.AtFirst(words.between, 3), facts.Later(words.between, 3)}) {
    for (const Names& door : doors) {
      Connection* way = ways.Find(door[1], door[2]);
      if (way != nullptr && way->door.empty()) way->door = door[0];
    }
  }
  for (const Names& pair : facts.AtFirst(words.no_door, 2)) {
    if (Connection* way = ways.Find(pair[0], pair[1])) way->has_door = !way->door.empty();
  }
  for (const Names& pair : facts.AtFirst(words.closed, 2)) {
    if (Connection* way = ways.Find(pair[0], pair[1])) way->closed = true;
  }
  const std::vector<Names> closed = facts.AtFirst(words.closed, 1);
  for (Connection& way : ways.all()) {
    way.closed |= std::ranges::count(closed, Names{way.door}) > 0;
  }
}

absl::Status CheckLimits(const std::vector<Connection>& connections, const StoryMap& map) {
  if (connections.size() > kMaxConnections) {
    return absl::InvalidArgumentError(
        absl::StrFormat("the story connects %d pairs of locations, and a world holds %d; split it",
                        connections.size(), kMaxConnections));
  }
  std::vector<int> neighbours(map.locations.size());
  for (const Connection& connection : connections) {
    for (const int end : {connection.from, connection.to}) {
      if (++neighbours[end] <= kMaxNeighbours) continue;
      return absl::InvalidArgumentError(
          absl::StrFormat("%s has more than the limit of %d neighbours; split it in two",
                          map.locations[end].name, kMaxNeighbours));
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<Connection>> FindConnections(const StoryFacts& facts,
                                                        const StoryMap& map) {
  Ways ways(map.locations);
  AddStated(facts, ways);
  if (ways.all().empty() && map.locations.size() > 1) {
    if (absl::Status status = AddMoves(facts, map, ways); !status.ok()) return status;
  }
  AddEntrances(facts, ways);
  if (absl::Status status = CheckLimits(ways.all(), map); !status.ok()) return status;
  HangDoors(facts, ways);
  return std::move(ways.all());
}

}  // namespace diorama::mediator::brief
