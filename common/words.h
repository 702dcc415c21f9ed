#pragma once

#include <algorithm>
#include <iterator>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "common/utf8.h"

namespace diorama {

// Lower case, with single spaces between words: " Dining_Table " is "dining table".
std::string NormalizeName(absl::string_view text);

// What spellings of one name share: "Captain's walk-in" is "captains walk in".
std::string NameKey(absl::string_view text);

std::vector<std::string> SplitWords(absl::string_view text);

// What a name might be the plural of, by the rules of spelling alone: "knives" gives "knife",
// "knif" and "knive". The caller keeps the one that it knows.
std::vector<std::string> PossibleSingulars(const std::string& name);

// "a fork", "an oven".
std::string WithArticle(absl::string_view name);

// With its first letter in upper case, if that is one of ASCII's.
std::string Capitalised(std::string text);

// "1 step", "2 steps".
inline std::string Counted(size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

// How many letters must be added, removed, changed or swapped to make one word the other.
int EditDistance(absl::string_view a, absl::string_view b);

// Up to three of `known` that `name` may be a misspelling of, nearest first.
std::vector<std::string> Suggest(absl::string_view name, const std::vector<std::string>& known);

// `; did you mean "a" or "b"?`, to end a message with. Empty if there are no suggestions.
std::string DidYouMean(const std::vector<std::string>& suggestions);

// The same for a word that must be one of a few `choices`, which are listed if none is near.
std::string SuggestOrList(const std::string& word, const std::vector<std::string>& choices);

template <typename Names>
bool HasName(const Names& names, absl::string_view name) {
  return std::find(std::begin(names), std::end(names), name) != std::end(names);
}

// Appends `name` unless it is there already.
void AddName(std::vector<std::string>& names, const std::string& name);

}  // namespace diorama
