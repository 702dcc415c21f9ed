#pragma once

#include <vector>

#include "services/expander/prompt/phrases.h"
#include "services/expander/prompt/prompt.h"

namespace diorama::expander {

// Adds what the phrases ask for to `prompt`, and lists there the words that it makes nothing of.
void ReadWishes(const std::vector<Phrase>& phrases, const Vocabulary& vocabulary, Prompt& prompt);

}  // namespace diorama::expander
