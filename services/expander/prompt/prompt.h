// Reads a prompt: a word, or paragraphs that describe a room or a building.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "services/expander/prompt/description.h"
#include "services/expander/wishes/wishes.h"

namespace diorama::expander {

struct Lexicon;
class LandscapeDraw;

struct Prompt {
  // With its adjectives, and without articles.
  std::vector<std::string> place_words;
  // The place that its things suggest, if its words say no more than "room".
  std::string like;
  // Styles are still as the user put them: "futuristic".
  Wishes wishes;
  Fabric fabric;
  // The stretches of the text that are about it. Their indices are into `description`.
  std::vector<Passage> passages;
  std::shared_ptr<const Description> description;
  std::vector<std::string> ignored_words;
  // The designer's words, as in Direction: "victorian", "at night". The key is the field's name.
  std::map<std::string, std::string> direction;

  // Set for open ground. It adds what the site has to the order, and names the place.
  LandscapeDraw* landscape = nullptr;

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

// `text` must be UTF-8. The time is linear in its length.
Prompt ParsePrompt(const std::string& text, const Lexicon& lexicon);

}  // namespace diorama::expander
