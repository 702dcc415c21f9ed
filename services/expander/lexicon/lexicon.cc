#include "services/expander/lexicon/lexicon.h"

#include "absl/strings/str_replace.h"
#include "common/words.h"

namespace diorama::expander {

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

}  // namespace diorama::expander
