#include "services/expander/prompt/prompt.h"

#include <optional>
#include <string>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "common/words.h"
#include "services/expander/prompt/phrases.h"
#include "services/expander/prompt/room_words.h"
#include "services/expander/prompt/tokens.h"

namespace diorama::expander {
namespace {

std::string NameIn(const Phrase& phrase) { return absl::StrJoin(phrase.words, " "); }

bool IsBare(const Phrase& phrase) { return phrase.words.empty() && !phrase.count; }

// Adds what phrases ask for to a prompt, and lists there the words that it makes nothing of.
class WishReader {
 public:
  WishReader(const Vocabulary& vocabulary, Prompt& prompt)
      : vocabulary_(vocabulary), prompt_(prompt), wishes_(prompt.wishes) {}

  void Read(const Phrase& phrase) {
    const Role role = phrase.lead.role;
    // "don't add plants", "not by the door"
    const bool denied = std::exchange(denial_, false);
    const bool second_side = std::exchange(between_, false) && phrase.lead.text == "and";
    if (phrase.only && !phrase.count) wishes_.only = true;
    if (role == Role::kStop) EndSentence();
    if (role == Role::kNo && IsBare(phrase)) {
      denial_ = true;
    } else if (role == Role::kRelation) {
      ReadRelation(phrase, denied);
    } else if (role == Role::kInside) {
      ReadInside(phrase);
    } else if (second_side && !phrase.words.empty()) {
      Relate({.lead = {.grouping = Grouping::kBetween},
              .count = phrase.count,
              .has_article = phrase.has_article,
              .words = phrase.words});
    } else {
      SetMood(phrase, denied);
      ReadThing(phrase);
    }
  }

  void EndSentence() {
    if (fronted_) Ignore(*fronted_);
    fronted_.reset();
    mood_ = Role::kWith;
    subject_ = object_ = holder_ = "";
    each_ = false;
  }

 private:
  void SetMood(const Phrase& phrase, bool denied) {
    const Role role = phrase.lead.role;
    if (role == Role::kWith) {
      holder_ = subject_;
      held_.clear();
      each_ = each_ && !holder_.empty();
    }
    if (role == Role::kWith || role == Role::kWithout || role == Role::kNo) {
      mood_ = denied ? Role::kWithout : role;
    }
    // "no plants and a piano", but "without a desk and a chair".
    const bool fresh = (phrase.has_article || phrase.count) && phrase.lead.text != "or" &&
                       phrase.lead.text != "nor";
    const bool ends_list = mood_ == Role::kNo || (phrase.lead.text == "," && phrase.count);
    if (role == Role::kBreak && ((fresh && ends_list) || phrase.lead.text == "but")) {
      mood_ = Role::kWith;
    }
  }

  void ReadThing(const Phrase& phrase) {
    const bool listed = phrase.lead.role == Role::kBreak || phrase.lead.role == Role::kStop;
    if (listed && !phrase.has_article && !phrase.count && IsAboutRoom(phrase.words)) return;
    if (phrase.words.empty()) {
      each_ = phrase.each;
      return Ignore(phrase);
    }
    const std::string name = NameIn(phrase);
    object_.clear();
    previous_ = std::exchange(subject_, "");
    if (mood_ != Role::kWith || phrase.count == 0) return wishes_.without.push_back(name);
    subject_ = name;
    held_.push_back(name);
    Wishes::Wanted wanted = {name, phrase.count.value_or(phrase.has_article ? 1 : 0)};
    // "three tables with two chairs each", "desks, each with a lamp"
    if ((phrase.each || each_) && !holder_.empty()) wanted.per = holder_;
    wishes_.with.push_back(std::move(wanted));
    if (fronted_) Relate(*std::exchange(fronted_, std::nullopt));
  }

  void ReadInside(const Phrase& phrase) {
    if (IsAboutRoom(phrase.words)) return;
    const bool at_table = subject_.ends_with("table") && phrase.lead.text == "for";
    if (at_table && phrase.count > 0) {
      wishes_.with.push_back({"chairs", *phrase.count, subject_});
      return Ignore({.words = phrase.words});
    }
    if (subject_.empty() || phrase.words.empty() || vocabulary_.is_place(phrase.words.back()) ||
        !vocabulary_.has_facts(phrase.words.back())) {
      return Ignore(phrase);
    }
    // Both are wanted, though nothing is put inside another thing.
    wishes_.with.push_back({NameIn(phrase), phrase.count.value_or(0)});
    AddName(prompt_.ignored_words, phrase.lead.text);
  }

  // ", small and messy", "in a medieval style"
  bool IsAboutRoom(const std::vector<std::string>& words) {
    Wishes changed = wishes_;
    for (const std::string& word : words) {
      if (ApplyAdjective(word, changed)) continue;
      if (!vocabulary_.is_style(word)) return false;
      AddName(changed.styles, word);
    }
    wishes_ = std::move(changed);
    return !words.empty();
  }

  void ReadRelation(Phrase phrase, bool denied) {
    if (denied && phrase.lead.label == Label::kNextTo && phrase.lead.grouping == Grouping::kNone &&
        phrase.lead.object.empty()) {
      phrase.lead.label = Label::kFarFrom;
    } else if (denied) {
      AddName(prompt_.ignored_words, "not");
      return Ignore(phrase);
    }
    for (const char* side : {"left", "right of"}) {
      if (absl::StrContains(phrase.lead.text, side)) {
        AddName(prompt_.ignored_words, SplitWords(side).front());
      }
    }
    const std::string name = NameIn(phrase);
    const bool back = name.empty() || name == "it" || name == "them" || name == "one";
    if (back && phrase.lead.object.empty()) return RelateBack(phrase);
    if (!subject_.empty()) return Relate(phrase);
    // "By the window, a piano"; but "no plants by the window" places nothing that follows.
    if (mood_ != Role::kWith || fronted_) return Ignore(phrase);
    fronted_ = std::move(phrase);
  }

  // "a desk with a lamp and a book on it", "a table and a vase on top"
  void RelateBack(const Phrase& phrase) {
    const std::string object = holder_.empty() ? previous_ : holder_;
    if (object.empty() || subject_.empty()) return Ignore(phrase);
    if (phrase.each && !wishes_.with.empty()) wishes_.with.back().per = object;
    for (const std::string& subject : holder_.empty() ? std::vector{subject_} : held_) {
      Add(subject, phrase.lead, object);
    }
    subject_ = object;
    holder_.clear();
  }

  void Relate(const Phrase& phrase) {
    const Lead& lead = phrase.lead;
    if (!lead.object.empty()) {
      // "chairs around a table in the middle"
      Add(object_.empty() ? subject_ : object_, lead, lead.object);
      return Ignore({.count = phrase.count, .words = phrase.words});
    }
    const std::string object = NameIn(phrase);
    if (phrase.each && !wishes_.with.empty() && wishes_.with.back().name == subject_) {
      wishes_.with.back().per = object;
    }
    if (phrase.count) wishes_.with.push_back({object, *phrase.count});
    Add(subject_, lead, object);
    between_ = lead.grouping == Grouping::kBetween && !lead.text.empty() && !phrase.count;
    object_ = phrase.has_article ? object : "";
    // "a lamp on a desk by the window"
    if (lead.label == Label::kOnTop && vocabulary_.has_facts(phrase.words.back()))
      subject_ = object;
  }

  void Add(const std::string& subject, const Lead& lead, const std::string& object) {
    // A thing has one neighbour of its choosing, but any number may choose it.
    const bool turned =
        lead.grouping == Grouping::kBetween && vocabulary_.has_facts(SplitWords(object).back());
    wishes_.relations.push_back({turned ? object : subject, lead.label, turned ? subject : object});
    if (lead.grouping == Grouping::kAround)
      wishes_.relations.push_back({subject, Label::kFaces, object});
  }

  void Ignore(const Phrase& phrase) {
    if (phrase.lead.role == Role::kRelation) AddName(prompt_.ignored_words, phrase.lead.text);
    if (phrase.count) AddName(prompt_.ignored_words, std::to_string(*phrase.count));
    for (const std::string& word : phrase.words) AddName(prompt_.ignored_words, word);
  }

  const Vocabulary& vocabulary_;
  Prompt& prompt_;
  Wishes& wishes_;
  Role mood_ = Role::kWith;
  bool denial_ = false;
  bool between_ = false;
  bool each_ = false;
  std::optional<Phrase> fronted_;  // A relation that waits for its subject.
  std::string subject_;
  std::string previous_;
  std::string object_;  // Of the last relation, if it came with "a".
  // "a desk with a lamp and a book": the desk, and the rest.
  std::string holder_;
  std::vector<std::string> held_;
};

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
  WishReader reader(vocabulary, prompt);
  for (const Phrase& phrase : phrases) reader.Read(phrase);
  reader.EndSentence();
  return prompt;
}

}  // namespace diorama::expander
