#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/facts/facts.h"

namespace diorama::expander {

// One source's claim that a thing belongs in the room.
struct Offer {
  facts::Content content;
  std::string reason;
  // For a thing with no facts of its own: the broader terms to take them from, nearest first.
  std::vector<std::string> lineage;
  // If it needs something to stand on and the room has nothing, it brings that and is not left out.
  bool brings_host = false;
  // Asked for by the caller: exactly so many, or with 0 the usual number.
  std::optional<int> wanted;
  std::string wanted_per;  // If set, so many for each of these.
  // What the caller has placed it by. It is no longer counted per anything else.
  std::vector<std::string> placed_by;
  // Beside its own.
  std::vector<std::string> traits;
  std::vector<std::string> synonyms;
};

// The offered thing as it is in `place`, by its own facts or those of its lineage.
facts::Thing DescribeOffer(const facts::Facts& facts, const Offer& offer,
                           const facts::Place& place);

// Whether `thing` is `kind` or a kind of it.
bool IsA(const facts::Thing& thing, const std::string& kind);

// Whether a person would call it so: by its kind, or the last word of its name ("lamp").
bool AnswersTo(const facts::Thing& thing, const std::string& word);

// Whether it stands on other things, and never on the floor or fixed to a wall or ceiling.
bool IsRaised(const facts::Thing& thing);

}  // namespace diorama::expander
