// A prompt's words, cut at the small words that give it its shape.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/facts/relation_words.h"

namespace diorama::expander {

enum class Role {
  kBreak,     // "and", a comma
  kStop,      // The end of a sentence.
  kWith,      // "with", "has"
  kWithout,   // It bars a whole list.
  kNo,        // It bars things until one comes with an article or a number.
  kInside,    // "in", "for"
  kRelation,  // "next to"
};

// A relation that says more than its label, which is kNextTo.
enum class Grouping { kNone, kAround, kBetween };

struct Lead {
  std::string text;
  Role role = Role::kBreak;
  facts::Label label = facts::Label::kNextTo;
  std::string object;  // For a phrase that names its own: "in the corner".
  Grouping grouping = Grouping::kNone;
};

// "two red chairs", and the word that led up to it.
struct Phrase {
  Lead lead;
  std::optional<int> count;
  bool has_article = false;
  bool each = false;  // "each desk"
  bool only = false;  // "only a bed"
  std::vector<std::string> words;
};

// A name for which `is_name` holds stays whole: "mortar and pestle".
std::vector<Phrase> SplitPhrases(const std::vector<std::string>& words,
                                 const std::function<bool(const std::string&)>& is_name);

}  // namespace diorama::expander
