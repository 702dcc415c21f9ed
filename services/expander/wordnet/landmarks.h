#pragma once

#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "common/facts/facts.h"
#include "common/wordnet.h"

namespace diorama::expander {

// What a WordNet sense, and all below it, is to a room. The nearest landmark above a sense decides.
struct Landmark {
  enum class Role {
    kThing,       // Takes its facts from `like`.
    kOnRequest,   // The same, but only when it is asked for: an animal.
    kNoThing,     // Physical, but not set down in a room: a building, a liquid.
    kUnwanted,    // A thing that a game would not want by default.
    kPlace,       // Answered from `like`.
    kBroadPlace,  // The same, unless its definition names a better place.
    kOutdoors,
    kNoPlace,
  };

  Role role = Role::kThing;
  std::string word;  // As the file has it.
  std::string like;  // A thing or place of the facts.
};

// The landmarks of a `.senses` file (docs/knowledge.md).
struct Landmarks {
  using BySense = absl::flat_hash_map<Sense, Landmark>;

  // An error starts with "file:line: ".
  static absl::StatusOr<Landmarks> Read(const facts::File& file, const facts::Facts& facts,
                                        const WordNet& wordnet);

  // The one at exactly this sense. Null if there is none.
  static const Landmark* At(const BySense& marks, Sense sense) {
    const auto found = marks.find(sense);
    return found == marks.end() ? nullptr : &found->second;
  }

  BySense things;
  BySense places;
};

}  // namespace diorama::expander
