// The grammar of a prompt: a place, then phrases that add, remove and relate things.
#pragma once

#include <functional>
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
};

Prompt ParsePrompt(const std::string& text, const Vocabulary& vocabulary);

}  // namespace diorama::expander
