#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "services/expander/inventory.h"
#include "services/expander/lexicon.h"
#include "services/expander/setting.h"
#include "services/expander/wishes.h"

namespace diorama::expander {

// What may put a thing in the room.
struct Sources {
  bool starter = true;
  bool conceptnet = true;
  bool wordnet = true;
};

// ExpandRequest and ExpandReply of expander.proto.
struct Query {
  std::string prompt;
  std::optional<uint32_t> seed;
  size_t limit = 0;
  Sources sources;
  Wishes wishes;
};

struct Expansion {
  Setting setting;
  Inventory inventory;
  Wishes wishes;
  std::vector<std::string> notes;
  std::vector<std::string> ignored_words;
  std::vector<std::string> credits;
};

absl::StatusOr<Expansion> Expand(const Lexicon& lexicon, const Query& query);

}  // namespace diorama::expander
