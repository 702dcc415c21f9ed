#pragma once

#include <string>
#include <vector>

#include "common/facts/facts.h"
#include "services/expander/wordnet/wordnet.h"

namespace diorama::expander {

// What words mean: by the facts first, and then by WordNet. Thread-safe.
class Lexicon {
 public:
  // Both must outlive it.
  Lexicon(const facts::Facts& facts, const WordNet& wordnet) : facts_(facts), wordnet_(wordnet) {}

  const facts::Facts& facts() const { return facts_; }
  const WordNet& wordnet() const { return wordnet_; }

  // The entry for `name` or its singular. Null if there is none.
  const facts::Catalog::Item* Find(const facts::Catalog& catalog, const std::string& name) const;

  // Adds WordNet's synonyms and broader terms after the thing's own, if its sense is beyond doubt.
  // Later stages fall back along them, so a wrong sense is worse than none.
  void Enrich(facts::Thing& thing) const;

 private:
  Sense CertainSense(const facts::Thing& thing) const;

  const facts::Facts& facts_;
  const WordNet& wordnet_;
};

}  // namespace diorama::expander
