#pragma once

#include <memory>
#include <string>
#include <vector>

#include "common/facts/facts.h"
#include "common/wordnet.h"
#include "platform/files/mapped_file.h"
#include "services/expander/edges/edge_store.h"
#include "services/expander/wordnet/landmarks.h"

namespace diorama::expander {

class English;

// One version of all that says what a word means. It never changes. Thread-safe.
struct Lexicon {
  // The version that the store names now.
  static absl::StatusOr<Lexicon> Open(const Environment& environment);

  facts::Facts facts;
  std::vector<MappedFile> wordnet_files;
  WordNet wordnet;
  Landmarks landmarks;
  EdgeStore edges;
  std::string version;
  std::shared_ptr<const English> english;

  // The entry for `name` or its singular. Null if there is none.
  const facts::Catalog::Item* Find(const facts::Catalog& catalog, const std::string& name) const;

  // The same, but null for an abstract one.
  const facts::Catalog::Item* FindConcrete(const facts::Catalog& catalog,
                                           const std::string& name) const;

  // Those of `name` and its singulars that are nouns of WordNet, singulars first.
  std::vector<std::string> Lemmas(const std::string& name) const;

  // `sense`, and then all broader ones, nearest first.
  std::vector<Sense> WithAncestors(Sense sense) const;

  // The first of `marks` on the way up from `sense`. Null if there is none.
  const Landmark* Nearest(const Landmarks::BySense& marks, Sense sense) const;
};

}  // namespace diorama::expander
