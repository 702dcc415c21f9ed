// What a story says of space: its locations, the ways between them, and where things start.
#pragma once

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "common/space/room_message.h"
#include "diorama/v1/site.pb.h"
#include "services/mediator/pddl/syntax.h"

namespace diorama::mediator::brief {

inline constexpr int kMaxThings = 1000;  // Props and characters.

using Names = std::vector<std::string>;

using Words = google::protobuf::RepeatedPtrField<std::string>;
using v1::Vocabulary;

struct Location {
  std::string name;
  Names types;  // Most telling first.
};

// Pairs of locations, the higher first.
using Climbs = std::set<std::pair<std::string, std::string>>;

struct StoryMap {
  std::vector<Location> locations;
  std::vector<v1::Connection> connections;
  Climbs climbs;
  std::vector<v1::StoryThing> props;
  std::vector<v1::StoryThing> characters;
  std::string player;
};

// `player` is empty for the one that the story names, if any. INVALID_ARGUMENT for a story with no
// locations, an unknown player, or one past the limits above.
absl::StatusOr<StoryMap> MapStory(const pddl::LiftedTask& task, const Vocabulary& vocabulary,
                                  const std::string& player = "");

}  // namespace diorama::mediator::brief
