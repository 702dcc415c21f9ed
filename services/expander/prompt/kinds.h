// What the words of a noun phrase name, and what they say of it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "services/expander/prompt/description.h"
#include "services/expander/prompt/words.h"

namespace diorama::expander {

// Adds what `words` say of a look or a size. False if none of them says anything.
bool ReadAttributes(const English& english, const std::vector<Word>& words, Attributes& attributes);

// Sets what `said` states, and keeps the rest.
void Overlay(const Attributes& said, Attributes& attributes);

// Whether the word only qualifies: "red", "wooden", "wall-mounted", "cosy".
bool IsQualifier(const English& english, const Word& word);

// The size that `attributes` make of `usual`. Empty if they say nothing of it.
std::optional<facts::Size> SizeOf(const Attributes& attributes, facts::Size usual);

// Remembers its answers, and so is for one thread.
class Kinds {
 public:
  explicit Kinds(const Lexicon& lexicon) : lexicon_(lexicon) {}

  // The thing that a noun phrase's words may name. `modifiers` gets those that are not of its name.
  std::optional<Kind> Identify(const std::vector<Word>& words, std::vector<Word>& modifiers);

  // Gives `kind` the facts of the thing `base`, if there is one.
  bool Rebase(Kind& kind, const std::string& base);

  // The thing that `word` is one letter away from, if it is no word itself.
  std::optional<Word> Respell(const Word& word);

  bool IsA(const Kind& kind, const std::string& broader) const;

  // Whether WordNet has a sense of it that can be touched.
  bool IsPhysical(const Word& word) const;
  // Whether it is first of all the name of a person or a place.
  bool IsProperName(const Word& word) const;

 private:
  bool FindBase(const std::vector<std::string>& name, const Word& head, Kind& kind, size_t& used);
  bool FindKnown(const std::string& name, Kind& kind);

  const Lexicon& lexicon_;
  int respelt_ = 0;
  absl::flat_hash_map<std::string, facts::Thing> things_;
};

}  // namespace diorama::expander
