#include "services/mediator/learning/dictionary.h"

#include <algorithm>

#include "common/status.h"
#include "platform/knowledge/wordnet_files.h"

namespace diorama::mediator::learning {
namespace {

// The most familiar of `forms`, and the earliest of equals.
std::string Likeliest(const WordNet& words, const std::vector<std::string>& forms) {
  std::string best;
  for (const std::string& form : forms) {
    if (words.Senses(form).empty()) continue;
    if (best.empty() || words.Familiarity(form) > words.Familiarity(best)) best = form;
  }
  return best;
}

}  // namespace

absl::StatusOr<Dictionary> Dictionary::Open(const std::filesystem::path& wordnet) {
  Dictionary dictionary;
  std::vector<MappedFile>& files = dictionary.files_;
  ASSIGN_OR_RETURN(files, OpenWordNetFiles(wordnet, {"index.noun", "data.noun", "noun.exc",
                                                     "index.verb", "data.verb", "verb.exc"}));
  dictionary.nouns_ = WordNet({files[0].bytes(), files[1].bytes(), files[2].bytes()});
  dictionary.verbs_ = WordNet({files[3].bytes(), files[4].bytes(), files[5].bytes()});
  return dictionary;
}

std::string Dictionary::NounOf(const std::string& word) const {
  std::vector<std::string> forms = nouns_.Singulars(word);
  forms.insert(forms.begin(), word);
  return Likeliest(nouns_, forms);
}

std::string Dictionary::VerbOf(const std::string& word) const {
  // "saw" and "found" are verbs of their own too, but seldom in a story.
  std::vector<std::string> forms = verbs_.Infinitives(word);
  std::ranges::rotate(forms, forms.begin() + 1);
  return Likeliest(verbs_, forms);
}

bool Dictionary::IsKindOf(const std::string& noun, size_t senses,
                          std::initializer_list<const char*> kinds) const {
  std::vector<Sense> meanings = nouns_.Senses(noun);
  meanings.resize(std::min(meanings.size(), senses));
  return std::ranges::any_of(meanings, [&](Sense sense) {
    std::vector<Sense> above = nouns_.Ancestors(sense);
    above.push_back(sense);
    return std::ranges::any_of(kinds, [&](const char* kind) {
      return std::ranges::count(above, nouns_.NthSense(kind, 1)) > 0;
    });
  });
}

}  // namespace diorama::mediator::learning
