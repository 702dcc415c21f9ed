// The grammar of a prompt: a place, then phrases that add, remove and relate things.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "services/expander/wishes.h"

namespace diorama::expander {

struct Prompt {
  // With its adjectives, and without articles.
  std::vector<std::string> place_words;
  // Things are still as the user put them: "big red sofas".
  Wishes wishes;
  std::vector<std::string> ignored_words;
};

// `is_place` says whether a name, as it stands, is a place.
Prompt ParsePrompt(const std::string& text,
                   const std::function<bool(const std::string&)>& is_place);

// Applies a word for a room's size or tidiness. False if it is none.
bool ApplyAdjective(const std::string& word, Wishes& wishes);

}  // namespace diorama::expander
