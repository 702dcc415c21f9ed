#include "services/expander/prompt/prompt.h"

#include <utility>

#include "absl/strings/str_join.h"
#include "services/expander/prompt/phrases.h"
#include "services/expander/prompt/room_words.h"
#include "services/expander/prompt/tokens.h"
#include "services/expander/prompt/wish_reader.h"

namespace diorama::expander {
namespace {

bool EndsInPlace(const Phrase& phrase, const Vocabulary& vocabulary) {
  for (auto word = phrase.words.begin(); word != phrase.words.end(); ++word) {
    if (vocabulary.is_place(absl::StrJoin(word, phrase.words.end(), " "))) return true;
  }
  return false;
}

// The first phrase that ends in a place, as in "two desks in an office"; or else the first that is
// more than adjectives.
Phrase* FindHead(std::vector<Phrase>& phrases, const Vocabulary& vocabulary) {
  Phrase* first = nullptr;
  bool past_with = false;
  for (Phrase& phrase : phrases) {
    const Role lead = phrase.lead.role;
    past_with = past_with || (first != nullptr && lead == Role::kWith);
    const bool may_be_head = first == nullptr || lead == Role::kInside ||
                             (!past_with && (lead == Role::kBreak || lead == Role::kStop));
    if (phrase.words.empty() || !may_be_head) continue;
    if (EndsInPlace(phrase, vocabulary)) return &phrase;
    if (Wishes unused; first == nullptr && !ApplyAdjective(phrase.words.back(), unused)) {
      first = &phrase;
    }
  }
  return first;
}

}  // namespace

Prompt ParsePrompt(const std::string& text, const Vocabulary& vocabulary) {
  Prompt prompt;
  std::vector<std::string> words = Tokenize(text);
  // A name may hold what would else be grammar: "hall of fame", "lean to".
  const bool article = !words.empty() && (words[0] == "a" || words[0] == "an" || words[0] == "the");
  if (vocabulary.is_place(absl::StrJoin(words.begin() + (article ? 1 : 0), words.end(), " "))) {
    return {.place_words = {words.begin() + (article ? 1 : 0), words.end()}};
  }
  TakeRoomSize(words, prompt.wishes);
  std::vector<Phrase> phrases = SplitPhrases(words, vocabulary.has_facts);
  Phrase* head = FindHead(phrases, vocabulary);
  if (head == nullptr) return prompt;
  prompt.place_words = std::move(head->words);
  // What was said before the place does not reach past it.
  *head = {.lead = {.role = Role::kStop}, .count = head->count == 1 ? std::nullopt : head->count};
  ReadWishes(phrases, vocabulary, prompt);
  return prompt;
}

}  // namespace diorama::expander
