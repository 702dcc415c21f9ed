// Which rooms a building has, and on how many storeys: those that are stated, and around them those
// that are typical.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "diorama/v1/brief.pb.h"
#include "services/expander/building/building_finder.h"
#include "services/expander/prompt/prompt.h"

namespace diorama::expander {

// A kind of room, as one building has it.
struct RoomKind {
  // What it is furnished from.
  Prompt words;
  // What it is called. A hotel's "bedroom" is furnished as a hotel room.
  std::string name;
  // Of the place that it is furnished as, with what the building says of it.
  facts::Place facts;
  // Its floor over that of a lone room of its kind.
  double scale = 1;
  // The prompt or the caller's plan names it.
  bool stated = false;
  // `name` is not that of the place that `words` give.
  bool is_renamed = false;
};

struct ListedRoom {
  int kind = 0;  // An index into RoomList::kinds.
  // Its id and use, and what the caller or the prompt fixed.
  v1::SpaceBrief space;
};

struct RoomList {
  std::vector<RoomKind> kinds;
  std::vector<ListedRoom> rooms;
  std::vector<v1::Connection> connections;
  int storeys = 0;
  int cellars = 0;
};

// A space of the caller's plan, with its words read.
struct GivenRoom {
  const v1::SpaceBrief* space = nullptr;
  Prompt words;
};

struct BuildingOrder {
  const BuildingMatch& match;
  const facts::Place& facts;  // Of `match.entry`.
  const Prompt& prompt;
  // With no seed, all that it may have is listed.
  std::optional<uint32_t> seed;
  // As in Wishes: a small house has fewer rooms, and smaller.
  double scale = 1;
  // Whether typical rooms join those that are named.
  bool typical = true;
  std::vector<GivenRoom> given;
  // The ids of those with a door to the outside.
  std::vector<std::string> entrances;
};

// NOT_FOUND for a room that is no place, and INVALID_ARGUMENT for what is over a limit or
// contradicts itself.
absl::StatusOr<RoomList> ListRooms(const Lexicon& lexicon, const BuildingOrder& order);

// The usual floor of a place, in m².
double UsualArea(const facts::Place& place);

}  // namespace diorama::expander
