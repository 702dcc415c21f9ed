#pragma once

#include <string>
#include <vector>

#include "common/facts/facts.h"
#include "services/expander/edges/edge_store.h"
#include "services/expander/wordnet/landmarks.h"
#include "services/expander/wordnet/wordnet.h"

namespace diorama::expander {

// Everything that says what a word means. A view: its owner outlives it. Thread-safe.
struct Lexicon {
  const facts::Facts& facts;
  const WordNet& wordnet;
  const Landmarks& landmarks;
  const EdgeStore& edges;

  // The entry for `name` or its singular. Null if there is none.
  const facts::Catalog::Item* Find(const facts::Catalog& catalog, const std::string& name) const;

  // The same, but null for an abstract one.
  const facts::Catalog::Item* FindConcrete(const facts::Catalog& catalog,
                                           const std::string& name) const;

  // Those of `name` and its singulars that are nouns of WordNet, singulars first.
  std::vector<std::string> Lemmas(const std::string& name) const;

  // `sense`, and then all broader ones, nearest first.
  std::vector<Sense> WithAncestors(Sense sense) const;
};

}  // namespace diorama::expander
