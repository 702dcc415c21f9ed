// Which thing a word means, if it means a thing at all.
#pragma once

#include <string>
#include <vector>

#include "services/expander/lexicon/lexicon.h"

namespace diorama::expander {

struct ThingIdentity {
  // The facts' name for it, or else its singular. Empty if it is nothing to put in a room.
  std::string name;
  // Empty if it has facts of its own. Else broader terms, of which the last has facts.
  std::vector<std::string> lineage;
  Sense sense = kNoSense;  // Synonyms share it.
  // Why it is no thing or, with a name, why it is one only on request: "a kind of person".
  std::string objection;
};

// Of a word's commonest senses, takes a physical, movable one: that whose definition mentions one
// of `place_words`, or else the first.
ThingIdentity IdentifyThing(const Lexicon& lexicon, const std::string& word,
                            const std::vector<std::string>& place_words = {});

// Whether a word that the facts have as a thing's synonym, or an animal's name that they have as a
// thing's, more often means something else: "server", "gold", "mouse".
bool UsuallyMeansOtherwise(const Lexicon& lexicon, const std::string& word);

// Whether any of WordNet's senses of `lemma` is a movable thing.
bool MayMeanAThing(const Lexicon& lexicon, const std::string& lemma);

// Adds WordNet's synonyms and broader terms after the thing's own, if its sense is beyond doubt.
// Later stages fall back along them, so a wrong sense is worse than none.
void AddWordNetNames(const Lexicon& lexicon, facts::Thing& thing);

}  // namespace diorama::expander
