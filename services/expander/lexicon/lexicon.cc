#include "services/expander/lexicon/lexicon.h"

#include "absl/strings/str_replace.h"
#include "common/status.h"
#include "common/words.h"
#include "platform/knowledge/facts_files.h"
#include "platform/knowledge/wordnet_files.h"
#include "services/expander/prompt/english.h"

namespace diorama::expander {

absl::StatusOr<Lexicon> Lexicon::Open(const Environment& environment) {
  ASSIGN_OR_RETURN(const KnowledgeManifest manifest, ReadKnowledgeManifest(*environment.store));
  ASSIGN_OR_RETURN(LoadedFacts loaded, LoadFacts(environment, manifest));
  ASSIGN_OR_RETURN(
      std::vector<MappedFile> files,
      OpenWordNetFiles(environment.folders.wordnet, {"index.noun", "data.noun", "noun.exc"}));
  const WordNet wordnet({files[0].bytes(), files[1].bytes(), files[2].bytes()});
  ASSIGN_OR_RETURN(Landmarks landmarks, Landmarks::Read(loaded.senses, loaded.facts, wordnet));
  ASSIGN_OR_RETURN(auto english, English::Open(environment.folders.wordnet));
  EdgeStore edges;
  for (const std::string& hash : {manifest.imported_edges, manifest.looked_up_edges}) {
    if (hash.empty()) continue;
    ASSIGN_OR_RETURN(edges.tables.emplace_back(), OpenStoredTable(environment, hash));
    edges.count += edges.tables.back().table.size();
  }
  return Lexicon{std::move(loaded.facts), std::move(files), wordnet,           std::move(landmarks),
                 std::move(edges),        loaded.version,   std::move(english)};
}

const facts::Catalog::Item* Lexicon::Find(const facts::Catalog& catalog,
                                          const std::string& name) const {
  if (const auto* item = catalog.Find(name)) return item;
  for (const std::string& singular : wordnet.Singulars(name)) {
    if (const auto* item = catalog.Find(singular)) return item;
  }
  return nullptr;
}

const facts::Catalog::Item* Lexicon::FindConcrete(const facts::Catalog& catalog,
                                                  const std::string& name) const {
  const auto* item = Find(catalog, name);
  return item == nullptr || item->abstract() ? nullptr : item;
}

std::vector<std::string> Lexicon::Lemmas(const std::string& name) const {
  std::vector<std::string> forms = wordnet.Singulars(name);
  AddName(forms, name);
  AddName(forms, absl::StrReplaceAll(name, {{" ", "-"}}));
  if (const size_t space = name.find(' '); space != std::string::npos) {
    AddName(forms, std::string(name).replace(space, 1, "-"));
  }
  AddName(forms, NameKey(name));
  AddName(forms, absl::StrReplaceAll(name, {{" ", ""}}));
  std::erase_if(forms, [&](const std::string& form) { return wordnet.Senses(form).empty(); });
  return forms;
}

std::vector<Sense> Lexicon::WithAncestors(Sense sense) const {
  std::vector<Sense> senses = wordnet.Ancestors(sense);
  senses.insert(senses.begin(), sense);
  return senses;
}

const Landmark* Lexicon::Nearest(const Landmarks::BySense& marks, Sense sense) const {
  for (const Sense broader : WithAncestors(sense)) {
    if (const Landmark* landmark = Landmarks::At(marks, broader)) return landmark;
  }
  return nullptr;
}

}  // namespace diorama::expander
