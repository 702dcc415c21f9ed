// The grammar of a prompt: a place, then phrases that add, remove and relate things.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "services/expander/wishes/wishes.h"

namespace diorama::expander {

// What the grammar must ask about names, each as it stands.
struct Vocabulary {
  using Test = std::function<bool(const std::string&)>;

  Test is_place;
  Test has_facts;  // As a thing or a place.
  Test is_style;
};

struct Prompt {
  // With its adjectives, and without articles.
  std::vector<std::string> place_words;
  // Things and styles are still as the user put them: "big red sofas", "futuristic".
  Wishes wishes;
  std::vector<std::string> ignored_words;
  // The designer's words, as in Direction: "victorian", "at night". The key is the field's name.
  std::map<std::string, std::string> direction;

  // Of a building: what is said of it, and the rooms that it names. `place_words` are empty if only
  // rooms are named. Rooms that it is to be without are among `wishes.without`.
  int storeys = 0;
  std::optional<int> cellars;
  std::vector<Prompt> rooms;

  // Of one of those rooms.
  int count = 0;              // Exactly so many; 0 for "bedrooms".
  std::optional<int> storey;  // kTopStorey for "on the top floor".
  std::vector<int> adjoins;   // Indices of rooms that it has a door to.
  std::optional<int> per;     // `count` is for each of that room: "each with a bathroom".
};

inline constexpr int kTopStorey = 1000;

Prompt ParsePrompt(const std::string& text, const Vocabulary& vocabulary);

}  // namespace diorama::expander
