// Which place some words mean, and whose facts answer for it.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "services/expander/lexicon/lexicon.h"

namespace diorama::expander {

struct PlaceMatch {
  std::string name;
  // The place whose facts it takes: itself, if it has facts.
  std::string like;
  Sense sense = kNoSense;
  // The words around the name, in order: "wizard's" of "wizard's study".
  std::vector<std::string> other_words;
};

// The payload of a refusal whose words name a place in the open.
inline constexpr char kOutdoors[] = "diorama/outdoors";

// Takes the longest run of `words` that names an indoor place, nearest the end. NOT_FOUND says what
// the words mean instead, or suggests a spelling.
absl::StatusOr<PlaceMatch> FindPlace(const Lexicon& lexicon, const std::vector<std::string>& words);

// The place whose facts answer for a room of which nothing more is known.
std::string PlainRoom(const Lexicon& lexicon);

// The cure for words that are like no place, to end a message with.
std::string TrySomePlaces(const Lexicon& lexicon);

// Whether `name`, as it stands, is an indoor place.
bool IsPlace(const Lexicon& lexicon, const std::string& name);

// Whether `name` is a room, though the facts or WordNet may have it as a thing: "cubicle", "snack
// bar", "fitting room".
bool UsuallyMeansARoom(const Lexicon& lexicon, const std::string& name);

// The sense in which `name` is an indoor place, or kNoSense.
Sense IndoorSense(const Lexicon& lexicon, const std::string& name);

// The words of a definition, in lower case and without punctuation.
std::vector<std::string> GlossWords(const WordNet& wordnet, Sense sense);

}  // namespace diorama::expander
