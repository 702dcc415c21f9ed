#include "services/expander/lexicon.h"

#include "absl/algorithm/container.h"
#include "common/words.h"

namespace diorama::expander {
namespace {

// The top of WordNet's tree (entity, physical entity, object, whole, artifact, instrumentality)
// says nothing of what a thing is like.
constexpr size_t kVagueLevels = 6;

}  // namespace

const facts::Catalog::Item* Lexicon::Find(const facts::Catalog& catalog,
                                          const std::string& name) const {
  if (const auto* item = catalog.Find(name)) return item;
  for (const std::string& singular : wordnet_.Singulars(name)) {
    if (const auto* item = catalog.Find(singular)) return item;
  }
  return nullptr;
}

Sense Lexicon::CertainSense(const facts::Thing& thing) const {
  const std::vector<Sense> senses = wordnet_.Senses(thing.name);
  if (senses.size() == 1 && wordnet_.TopicOf(senses[0]) == WordNet::Topic::kArtifact) {
    return senses[0];
  }
  if (senses.empty() || thing.lineage.empty()) return kNoSense;
  const std::vector<Sense> parents = wordnet_.Senses(thing.lineage.front());
  for (const Sense sense : senses) {
    if (wordnet_.TopicOf(sense) != WordNet::Topic::kArtifact) continue;
    for (const Sense broader : wordnet_.Ancestors(sense)) {
      if (absl::c_linear_search(parents, broader)) return sense;
    }
  }
  return kNoSense;
}

void Lexicon::Enrich(facts::Thing& thing) const {
  const Sense sense = CertainSense(thing);
  if (sense == kNoSense) return;
  // Where the facts know a word, they have said how it stands to this thing.
  const auto add = [&](const std::string& name, Sense meant, std::vector<std::string>& names) {
    if (name == thing.name || facts_.things().Find(name) != nullptr) return;
    if (wordnet_.NthSense(name, 1) == meant) AddName(names, name);
  };
  for (const std::string& name : wordnet_.Names(sense)) add(name, sense, thing.synonyms);
  const std::vector<Sense> ancestors = wordnet_.Ancestors(sense);
  for (size_t i = 0; i + kVagueLevels < ancestors.size(); ++i) {
    for (const std::string& name : wordnet_.Names(ancestors[i])) {
      add(name, ancestors[i], thing.lineage);
      break;
    }
  }
}

}  // namespace diorama::expander
