// From tokens to words, each with the parts of speech that it may have.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "services/expander/lexicon/lexicon.h"
#include "services/expander/prompt/english.h"
#include "services/expander/prompt/tokens.h"

namespace diorama::expander {

// In metres. What is not stated is 0.
struct Measure {
  double width = 0;
  double depth = 0;
  double height = 0;
  double length = 0;  // Along no named side: "55 inch".
};

// One token, or several that act as one: "in front of", "coffee table", "6 by 4 m".
struct Word {
  enum Form { kNoVerb, kBase, kThirdPerson, kPast, kGerund };

  std::string text;
  int start = 0;
  int end = 0;
  const Listing* listing = nullptr;  // Of its text, or else of its singular. Never null.
  std::string singular;
  std::optional<int> number;
  std::optional<Measure> measure;
  bool closed = false;  // A mark, a number, or a word of grammar.
  bool noun = false;
  bool plural = false;
  bool thing = false;  // The facts or the lists have it as one.
  bool place = false;
  bool adjective = false;
  bool adverb = false;
  Form form = kNoVerb;
  std::string verb;  // What it does as a verb, if it is a listed one: "hold".

  bool Is(List list) const { return listing->Is(list); }
  std::string Value(List list) const { return listing->Value(list); }
};

std::vector<Word> TagWords(const Lexicon& lexicon, const std::vector<Token>& tokens);

// What one word or name may be, wherever it stands.
Word LookUpWord(const Lexicon& lexicon, const std::string& text);

}  // namespace diorama::expander
