// The words that say how a room is built and lit. The first of each list is the default.
#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"

namespace diorama {

// Those of "floor", "walls", "dado", "door", "window" or "light". None for any other field.
std::vector<std::string> LookWords(const std::string& field);

// INVALID_ARGUMENT, naming `field` and listing `words`, unless `word` is empty or one of them.
absl::Status CheckWord(const std::string& field, const std::string& word,
                       const std::vector<std::string>& words);

}  // namespace diorama
