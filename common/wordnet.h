#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace diorama {

// One meaning, which WordNet calls a synset: its offset in the data file.
using Sense = uint32_t;
inline constexpr Sense kNoSense = 0;

// One of WordNet's parts of speech, read where it lies (see wndb(5)): the index is sorted, so a
// look-up is a binary search and opening costs nothing. Names are in lower case, with spaces.
// Thread-safe.
class WordNet {
 public:
  // The bytes must outlive this object.
  struct Files {
    absl::string_view index;       // index.noun
    absl::string_view data;        // data.noun
    absl::string_view exceptions;  // noun.exc
  };

  explicit WordNet(Files files) : files_(files) {}

  // The commonest first. Empty for an unknown name.
  std::vector<Sense> Senses(absl::string_view name) const;

  // The name's `number`th sense, from 1, or kNoSense.
  Sense NthSense(absl::string_view name, size_t number) const;

  // What `name` might be the plural of, irregular forms first. Not all need be words.
  std::vector<std::string> Singulars(const std::string& name) const;

  // What `word` might be a form of, as a verb: "hold" of "held", "place" of "placing", and itself.
  std::vector<std::string> Infinitives(const std::string& word) const;

  // How many of its senses were met in WordNet's tagged texts: a rough measure of how common it is.
  int Familiarity(absl::string_view name) const;

  bool IsAnimal(Sense sense) const { return TopicOf(sense) == kAnimals; }
  bool IsArtifact(Sense sense) const { return TopicOf(sense) == kArtifacts; }
  // Never empty.
  std::vector<std::string> Names(Sense sense) const;

  // Without its examples.
  absl::string_view Gloss(Sense sense) const;

  // All broader senses, nearest first.
  std::vector<Sense> Ancestors(Sense sense) const;
  std::vector<Sense> Broader(Sense sense) const { return Pointers(sense, "@"); }
  std::vector<Sense> Narrower(Sense sense) const { return Pointers(sense, "~"); }
  std::vector<Sense> Parts(Sense sense) const { return Pointers(sense, "%p"); }

 private:
  // As lexnames(5) numbers them.
  static constexpr uint32_t kAnimals = 5;
  static constexpr uint32_t kArtifacts = 6;

  uint32_t TopicOf(Sense sense) const;
  absl::string_view Record(Sense sense) const;
  std::vector<Sense> Pointers(Sense sense, absl::string_view symbol) const;

  Files files_;
};

}  // namespace diorama
