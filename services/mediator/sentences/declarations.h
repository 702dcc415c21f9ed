// The sentences that add to a story's vocabulary: "A keycard is a kind of thing", "A lamp can be
// lit or unlit", "A guard is usually armed".
#pragma once

#include <vector>

#include "services/mediator/sentences/story.h"

namespace diorama::sentences {

// Reads those of `sentences` that are declarations, in any order, and returns the others.
std::vector<Sentence*> ReadDeclarations(std::vector<Sentence>& sentences, bool library,
                                        Story& story);

// The adjectives in "closed fixed in place shiny", of which new ones become properties.
std::vector<Adjective> ReadAdjectives(Words words, Story& story);

}  // namespace diorama::sentences
