// What a story says of space: its locations, the ways between them, and where things start.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/space/room_message.h"
#include "services/mediator/pddl/syntax.h"

namespace diorama::mediator::brief {

inline constexpr int kMaxThings = 1000;  // Props and characters.

using Names = std::vector<std::string>;

// Which predicates mean what: see staging.proto.
struct Vocabulary {
  Names player, character, location;
  Names connection, no_door, between, leads_to;
  Names at, has, on, in;
  Names closed, type, vague;
};

struct Location {
  std::string name;
  Names types;  // Most telling first.
};

// There is one for each connected pair, whichever way it leads.
struct Connection {
  int from = 0;  // Indices of locations.
  int to = 0;
  bool one_way = false;
  bool later = false;  // Only an action makes it.
  bool has_door = true;
  std::string door;
  bool closed = false;
};

struct Thing {
  std::string name;
  Names types;
  std::string location;  // Its own or its holder's. Empty if it is nowhere yet.
  std::string relation;  // "at", "has", "on", "in", or empty.
  std::string holder;
  bool fixed = false;  // No action moves it.
};

struct StoryMap {
  std::vector<Location> locations;
  std::vector<Connection> connections;
  std::vector<Thing> props;
  std::vector<Thing> characters;
  std::string player;
};

// `player` is empty for the one that the story names, if any. INVALID_ARGUMENT for a story with no
// locations, an unknown player, or one past the limits above.
absl::StatusOr<StoryMap> MapStory(const pddl::LiftedTask& task, const Vocabulary& vocabulary,
                                  const std::string& player = "");

}  // namespace diorama::mediator::brief
