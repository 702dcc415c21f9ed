// Which building some words mean, and whose facts answer for it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "services/expander/lexicon/lexicon.h"

namespace diorama::expander {

struct BuildingMatch {
  std::string name;
  // The entry whose facts it takes (common/facts/building_entries.h).
  std::string entry;
  // It is a building unless a room is asked for.
  bool by_default = false;
  // The words of its name, if they name one of its rooms: "bakery".
  std::vector<std::string> itself;
  // Rooms that WordNet gives it, beside those of `entry`.
  std::vector<std::string> parts;
  // The words around the name, in order.
  std::vector<std::string> other_words;
};

// Any place has one: a room takes that of the nearest of its kinds. Errors are FindPlace's.
absl::StatusOr<BuildingMatch> FindBuilding(const Lexicon& lexicon,
                                           const std::vector<std::string>& words);

// Whether `name`, as it stands, is a building unless a room is asked for.
bool IsBuilding(const Lexicon& lexicon, const std::string& name);

// The place that stands for the building `name` when one room is asked for, if it is a building.
std::optional<std::string> MainRoomOf(const Lexicon& lexicon, const std::string& name);

// The names of the buildings that have facts of their own, in order.
std::vector<std::string> KnownBuildings(const facts::Facts& facts);

// "castle", for the entry of `building: castle`.
std::string NameOfBuilding(const std::string& entry);

}  // namespace diorama::expander
