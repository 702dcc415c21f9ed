#pragma once

#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "common/facts/facts.h"
#include "services/expander/wordnet/wordnet.h"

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
class Landmarks {
 public:
  // An error starts with "file:line: ".
  static absl::StatusOr<Landmarks> Read(const facts::File& file, const facts::Facts& facts,
                                        const WordNet& wordnet);

  // The one at exactly this sense. Null if there is none.
  const Landmark* ForThing(Sense sense) const { return Find(things_, sense); }
  const Landmark* ForPlace(Sense sense) const { return Find(places_, sense); }

 private:
  using BySense = absl::flat_hash_map<Sense, Landmark>;

  static const Landmark* Find(const BySense& landmarks, Sense sense);
  absl::Status ReadLine(const std::string& line, const facts::Facts& facts, const WordNet& wordnet);

  BySense things_;
  BySense places_;
};

}  // namespace diorama::expander
