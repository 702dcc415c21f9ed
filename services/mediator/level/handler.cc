#include "services/mediator/level/handler.h"

#include <cmath>
#include <map>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "common/status_macros.h"
#include "services/mediator/level/plan_message.h"
#include "services/mediator/level/story_map.h"
#include "services/mediator/pddl/reader.h"

namespace diorama::level {
namespace {

constexpr double kLongestSide = 60;  // Metres.

Names Lower(const google::protobuf::RepeatedPtrField<std::string>& words) {
  Names names;
  for (const std::string& word : words) names.push_back(absl::AsciiStrToLower(word));
  return names;
}

Vocabulary ReadVocabulary(const v1::Vocabulary& words) {
  return {.player = Lower(words.player()),
          .character = Lower(words.character()),
          .location = Lower(words.location()),
          .connection = Lower(words.connection()),
          .no_door = Lower(words.no_door()),
          .between = Lower(words.between()),
          .leads_to = Lower(words.leads_to()),
          .at = Lower(words.at()),
          .has = Lower(words.has()),
          .on = Lower(words.on()),
          .in = Lower(words.in()),
          .closed = Lower(words.closed()),
          .type = Lower(words.type()),
          .vague = Lower(words.vague())};
}

void WriteThing(const Thing& thing, v1::StoryThing& message) {
  message.set_name(thing.name);
  message.mutable_types()->Add(thing.types.begin(), thing.types.end());
  message.set_location(thing.location);
  message.set_relation(thing.relation);
  message.set_holder(thing.holder);
  message.set_fixed(thing.fixed);
}

v1::Level WriteLevel(const StoryMap& map) {
  v1::Level level;
  for (const Location& location : map.locations) {
    v1::LevelLocation& message = *level.add_locations();
    message.set_name(location.name);
    message.mutable_types()->Add(location.types.begin(), location.types.end());
  }
  for (const Connection& connection : map.connections) {
    v1::Connection& message = *level.add_connections();
    message.mutable_from()->set_location(map.locations[connection.from].name);
    message.mutable_to()->set_location(map.locations[connection.to].name);
    message.set_one_way(connection.one_way);
    message.set_later(connection.later);
    message.set_has_door(connection.has_door);
    message.set_door(connection.door);
    message.set_closed(connection.closed);
  }
  for (const Thing& prop : map.props) WriteThing(prop, *level.add_props());
  for (const Thing& character : map.characters) WriteThing(character, *level.add_characters());
  level.set_player(map.player);
  return level;
}

absl::StatusOr<std::vector<RoomSize>> ReadSizes(const v1::PlanLevelRequest& request) {
  if (request.rooms().empty() || request.rooms_size() > kMaxLocations) {
    return absl::InvalidArgumentError(
        absl::StrFormat("rooms has %d; a plan takes 1 to %d", request.rooms_size(), kMaxLocations));
  }
  std::vector<RoomSize> sizes;
  for (const v1::RoomOrder& room : request.rooms()) {
    for (const double side : {room.width(), room.depth()}) {
      if (side > 0 && side <= kLongestSide) continue;
      return absl::InvalidArgumentError(absl::StrFormat(
          "rooms[%d] needs a width and a depth of up to %g m", sizes.size(), kLongestSide));
    }
    sizes.push_back({static_cast<int>(std::lround(room.width() / kTile)),
                     static_cast<int>(std::lround(room.depth() / kTile))});
  }
  return sizes;
}

absl::StatusOr<std::vector<Pair>> ReadPairs(const v1::PlanLevelRequest& request) {
  std::map<std::string, int> rooms;
  for (const v1::RoomOrder& room : request.rooms()) {
    if (!rooms.emplace(room.name(), rooms.size()).second) {
      return absl::InvalidArgumentError(
          absl::StrFormat("rooms[%d].name is used twice; give each its own", rooms.size()));
    }
  }
  std::vector<Pair> pairs;
  std::set<Pair> seen;
  std::vector<int> neighbours(rooms.size());
  for (const v1::Connection& connection : request.connections()) {
    const auto from = rooms.find(connection.from().location());
    const auto to = rooms.find(connection.to().location());
    if (from == rooms.end() || to == rooms.end() || from == to ||
        !seen.insert(std::minmax(from->second, to->second)).second) {
      return absl::InvalidArgumentError(absl::StrFormat(
          "connections[%d] must join two of the rooms that no other joins", pairs.size()));
    }
    if (pairs.size() == kMaxConnections ||
        std::max(++neighbours[from->second], ++neighbours[to->second]) > kMaxNeighbours) {
      return absl::InvalidArgumentError(
          absl::StrFormat("connections[%d] is past the limit of %d, and %d for one room",
                          pairs.size(), kMaxConnections, kMaxNeighbours));
    }
    pairs.emplace_back(from->second, to->second);
  }
  return pairs;
}

}  // namespace

absl::StatusOr<v1::Level> Handler::ReadLevel(const v1::ReadLevelRequest& request) const {
  const pddl::Source domain{request.domain_file().empty() ? "domain" : request.domain_file(),
                            request.domain()};
  const pddl::Source problem{request.problem_file().empty() ? "problem" : request.problem_file(),
                             request.problem()};
  ASSIGN_OR_RETURN(const pddl::Reading reading, pddl::ReadTask(domain, problem));
  const absl::StatusOr<StoryMap> map =
      MapStory(reading.task, ReadVocabulary(request.predicates()), request.player());
  if (!map.ok()) {
    return absl::Status(map.status().code(),
                        absl::StrFormat("%s: %s", problem.name, map.status().message()));
  }
  v1::Level level = WriteLevel(*map);
  level.set_domain(reading.task.domain.name);
  level.set_problem(reading.task.problem.name);
  return level;
}

absl::StatusOr<v1::LevelPlan> Handler::PlanLevel(const v1::PlanLevelRequest& request) const {
  ASSIGN_OR_RETURN(std::vector<RoomSize> sizes, ReadSizes(request));
  ASSIGN_OR_RETURN(const std::vector<Pair> pairs, ReadPairs(request));
  return WritePlan(request, pairs, PlanFloor(std::move(sizes), pairs, request.seed()));
}

}  // namespace diorama::level
