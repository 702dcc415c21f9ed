// From words to noun phrases, verb groups and the small words between them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "services/expander/prompt/words.h"

namespace diorama::expander {

// "each of the two small red chairs"
struct NounPhrase {
  enum Determiner { kBare, kIndefinite, kDefinite, kPossessive, kNo };

  Determiner determiner = kBare;
  std::optional<int> count;
  bool vague = false;      // The count is a guess: "several".
  bool partitive = false;  // The count is of some of them: "two of the chairs".
  bool each = false;
  bool all = false;
  bool other = false;    // "the other", "the remaining"
  bool another = false;  // "another", "two more"
  bool only = false;
  bool plural = false;
  int ordinal = 0;         // From 1; -1 for the last.
  std::string pronoun;     // "it", "them" or "each other".
  std::string collective;  // "pair", "row", "stack" or "set".
  // Its modifiers and then its head. None for "one" or "the other".
  std::vector<Word> words;
  // None or one: "the desk" of "the left of the desk".
  std::vector<NounPhrase> of;

  bool IsNew() const { return determiner == kIndefinite || (count && determiner == kBare); }
};

struct Chunk {
  enum Type {
    kNoun,
    kVerb,
    kPreposition,
    kAdverbial,  // A place with no object: "nearby".
    kMeasure,
    kWith,
    kWithout,
    kNot,
    kFor,
    kAnd,
    kComma,
    kRelative,
    kClause,  // What follows has a subject of its own.
    kStop,
  };

  Type type = kStop;
  std::string text;   // Of its last word.
  std::string value;  // In its list.
  int start = 0;
  int end = 0;
  // Of a verb.
  bool finite = false;
  bool passive = false;
  bool plural = false;
  Measure measure;
  NounPhrase noun;
};

// The last is a kStop, and each clause but a sentence's first starts with a kClause.
std::vector<Chunk> SplitChunks(const std::vector<Word>& words);

}  // namespace diorama::expander
