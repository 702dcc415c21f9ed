#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "services/expander/harvest/harvest_cache.h"
#include "services/expander/inventory/inventory.h"
#include "services/expander/inventory/setting.h"
#include "services/expander/lexicon/lexicon.h"
#include "services/expander/wishes/wishes.h"

namespace diorama::expander {

inline constexpr char kConceptNetCredit[] =
    "This work includes data from ConceptNet 5, which was compiled by the Commonsense Computing "
    "Initiative. ConceptNet 5 is freely available under the Creative Commons "
    "Attribution-ShareAlike license (CC BY-SA 4.0) from https://conceptnet.io.";

// ExpandRequest and ExpandReply of expander.proto.
struct Query {
  std::string prompt;
  std::optional<uint32_t> seed;
  size_t limit = 0;
  Sources sources;
  Wishes wishes;
  bool explain = false;
};

struct Expansion {
  Setting setting;
  Inventory inventory;
  Wishes wishes;
  std::vector<std::string> notes;
  std::vector<std::string> ignored_words;
  std::vector<std::string> credits;
};

// Finds the place in the prompt, gathers what each source says is in it, grants the wishes, and
// takes one room's inventory.
absl::StatusOr<Expansion> Expand(const Lexicon& lexicon, const HarvestCache& harvests,
                                 const Query& query);

// The thing that each of `names` means in a place, which may be empty or unknown.
std::vector<std::optional<Item>> LookUpThings(const Lexicon& lexicon, const std::string& place,
                                              const std::vector<std::string>& names);

// The name of the prompt's place or, if that is not known, the words that stand for it.
std::string PlaceNamedIn(const Lexicon& lexicon, const std::string& prompt);

}  // namespace diorama::expander
