#include "services/expander/prompt/wish_reader.h"

#include <optional>
#include <string>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "common/words.h"
#include "services/expander/prompt/room_words.h"

namespace diorama::expander {
namespace {

std::string NameIn(const Phrase& phrase) { return absl::StrJoin(phrase.words, " "); }

bool IsBare(const Phrase& phrase) { return phrase.words.empty() && !phrase.count; }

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
      Relate({.lead = {.label = "between"},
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
    if (denied && phrase.lead.label == "next_to" && phrase.lead.object.empty()) {
      phrase.lead.label = "far_from";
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
      Add(subject, phrase.lead.label, object);
    }
    subject_ = object;
    holder_.clear();
  }

  void Relate(const Phrase& phrase) {
    const Lead& lead = phrase.lead;
    if (!lead.object.empty()) {
      // "chairs around a table in the middle"
      Add(object_.empty() ? subject_ : object_, lead.label, lead.object);
      return Ignore({.count = phrase.count, .words = phrase.words});
    }
    const std::string object = NameIn(phrase);
    if (phrase.each && !wishes_.with.empty() && wishes_.with.back().name == subject_) {
      wishes_.with.back().per = object;
    }
    if (phrase.count) wishes_.with.push_back({object, *phrase.count});
    Add(subject_, lead.label, object);
    between_ = lead.text.ends_with("between") && !phrase.count;
    object_ = phrase.has_article ? object : "";
    // "a lamp on a desk by the window"
    if (lead.label == "on_top" && vocabulary_.has_facts(phrase.words.back())) subject_ = object;
  }

  void Add(const std::string& subject, const std::string& label, const std::string& object) {
    if (label == "around") {
      wishes_.relations.push_back({subject, "next_to", object});
      wishes_.relations.push_back({subject, "faces", object});
    } else if (label == "between") {
      // A thing has one neighbour of its choosing, but any number may choose it.
      const bool movable = vocabulary_.has_facts(SplitWords(object).back());
      wishes_.relations.push_back(movable ? Wishes::Relation{object, "next_to", subject}
                                          : Wishes::Relation{subject, "next_to", object});
    } else {
      wishes_.relations.push_back({subject, label, object});
    }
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

}  // namespace

void ReadWishes(const std::vector<Phrase>& phrases, const Vocabulary& vocabulary, Prompt& prompt) {
  WishReader reader(vocabulary, prompt);
  for (const Phrase& phrase : phrases) reader.Read(phrase);
  reader.EndSentence();
}

}  // namespace diorama::expander
