#include "services/expander/prompt/prompt.h"

#include <algorithm>
#include <array>
#include <optional>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "common/words.h"
#include "services/expander/prompt/tokens.h"

namespace diorama::expander {
namespace {

using Words = std::vector<std::string>;

enum class Kind { kWord, kFiller, kArticle, kBreak, kWith, kWithout, kNo, kRelation, kInside };

struct Keyword {
  absl::string_view phrases;  // Between bars. Of those that fit, the longest is taken.
  Kind kind;
  absl::string_view label = "";
  absl::string_view object = "";  // For a phrase that names its own.
};

constexpr auto kKeywords = std::to_array<Keyword>({
    {"a|an", Kind::kArticle},
    {"the|some|any|its|their|my|our|me|i|it|there|is|are|be|should|please|make|create|generate|"
     "give|show|want|need|would like|very|quite|rather|also|only|just|exactly|about|all|each|"
     "placed|standing|lying|mounted|put|located|set up|"
     "measuring|sized|of size|in size|in it|inside it|at all|style|that|which|where",
     Kind::kFiller},
    {",|and|or|nor|plus|as well as|but", Kind::kBreak},
    {"with|has|have|having|containing|contains|including|featuring|full of|filled with|add",
     Kind::kWith},
    {"without|with no|except|excluding|minus|lacking|remove", Kind::kWithout},
    {"no|not", Kind::kNo},
    {"in|inside|at|for", Kind::kInside},
    {"on top of|on top|on|onto|upon|atop|hanging on|hanging from", Kind::kRelation, "on_top"},
    {"under|underneath|beneath|below", Kind::kRelation, "under"},
    {"above|over", Kind::kRelation, "above"},
    {"next to|beside|by|near|near to|close to|against|along|alongside|adjacent to", Kind::kRelation,
     "next_to"},
    {"around", Kind::kRelation, "around"},
    {"in front of|before", Kind::kRelation, "in_front_of"},
    {"behind", Kind::kRelation, "behind"},
    {"far from|away from|far away from|not next to|not near", Kind::kRelation, "far_from"},
    {"facing|faces|opposite|across from", Kind::kRelation, "faces"},
    {"in the middle|in the centre|in the center|in the middle of the room|in the centre of the "
     "room|"
     "in the center of the room",
     Kind::kRelation, "far_from", "wall"},
    {"in the corner|in a corner|in the corners|in the corner of the room", Kind::kRelation,
     "next_to", "corner"},
});

struct Adjective {
  absl::string_view words;
  double Wishes::* field;
  double factor;
};

constexpr auto kAdjectives = std::to_array<Adjective>({
    {"tiny|cramped", &Wishes::scale, 0.4},
    {"small|little|compact|cosy|cozy", &Wishes::scale, 0.6},
    {"medium|medium-sized|normal|ordinary|typical|plain|simple", &Wishes::scale, 1},
    {"big|large|spacious|roomy", &Wishes::scale, 1.6},
    {"huge|vast|enormous|giant|grand", &Wishes::scale, 2.5},
    {"empty|bare", &Wishes::clutter, 0.1},
    {"tidy|neat|clean|sparse|minimal|minimalist", &Wishes::clutter, 0.4},
    {"messy|cluttered|untidy|crowded|busy|packed|chaotic", &Wishes::clutter, 2},
});

struct Token {
  std::string text;
  Keyword keyword = {"", Kind::kWord};
};

std::vector<Token> Classify(const Words& words) {
  std::vector<Token> tokens;
  for (auto word = words.begin(); word != words.end();) {
    const std::string rest = absl::StrJoin(word, words.end(), " ") + " ";
    Token token = {*word};
    for (const Keyword& keyword : kKeywords) {
      for (const absl::string_view phrase : absl::StrSplit(keyword.phrases, '|')) {
        if (phrase.size() >= token.text.size() && phrase.size() < rest.size() &&
            rest[phrase.size()] == ' ' && rest.starts_with({phrase.data(), phrase.size()})) {
          token = {std::string(phrase), keyword};
        }
      }
    }
    word += std::count(token.text.begin(), token.text.end(), ' ') + 1;
    if (token.keyword.kind != Kind::kFiller) tokens.push_back(std::move(token));
  }
  return tokens;
}

// "two red chairs", and the word that led up to it.
struct Phrase {
  Token lead;
  std::optional<int> count;
  bool has_article = false;
  Words words;
};

std::vector<Phrase> Group(const std::vector<Token>& tokens) {
  std::vector<Phrase> phrases = {{.lead = {"", {"", Kind::kBreak}}}};
  for (const Token& token : tokens) {
    Phrase& phrase = phrases.back();
    if (token.keyword.kind == Kind::kArticle) {
      phrase.has_article = true;
    } else if (token.keyword.kind != Kind::kWord) {
      phrases.push_back({.lead = token});
    } else if (const auto count = CountOf(token.text); count && phrase.words.empty()) {
      // "twenty four", but "two dozen".
      const int64_t before = phrase.count.value_or(0);
      const int64_t total = before > 0 && before < *count ? before * *count : before + *count;
      phrase.count = static_cast<int>(std::clamp<int64_t>(total, -1, 1'000'000'000));
    } else if (token.text != "of" || !phrase.words.empty()) {
      phrase.words.push_back(token.text);
    }
  }
  for (Phrase& phrase : phrases) {
    if (!phrase.words.empty() && phrase.words.back() == "of") phrase.words.pop_back();
  }
  return phrases;
}

// The first phrase that ends in a place, as in "two desks in an office"; or else the first.
Phrase* FindHead(std::vector<Phrase>& phrases,
                 const std::function<bool(const std::string&)>& is_place) {
  Phrase* first = nullptr;
  for (Phrase& phrase : phrases) {
    const Kind lead = phrase.lead.keyword.kind;
    if (phrase.words.empty() ||
        (first != nullptr && lead != Kind::kInside && lead != Kind::kBreak)) {
      if (first != nullptr && lead == Kind::kWith) break;
      continue;
    }
    if (first == nullptr) first = &phrase;
    for (auto word = phrase.words.begin(); word != phrase.words.end(); ++word) {
      if (is_place(absl::StrJoin(word, phrase.words.end(), " "))) return &phrase;
    }
  }
  return first;
}

class WishReader {
 public:
  explicit WishReader(Prompt& prompt) : prompt_(prompt), wishes_(prompt.wishes) {}

  void Read(Phrase phrase) {
    const Keyword& lead = phrase.lead.keyword;
    if (lead.kind == Kind::kWith) mood_ = Kind::kWith;
    if (lead.kind == Kind::kWithout || lead.kind == Kind::kNo) mood_ = lead.kind;
    if (phrase.lead.text == "with no") mood_ = Kind::kNo;
    // "no plants and a piano", but "without a desk and a chair".
    const bool fresh = (phrase.has_article || phrase.count) && phrase.lead.text != "or";
    if (lead.kind == Kind::kBreak && ((mood_ == Kind::kNo && fresh) || phrase.lead.text == "but")) {
      mood_ = Kind::kWith;
    }
    if (lead.kind == Kind::kBreak && IsAboutRoom(phrase.words)) return;

    const std::string name = absl::StrJoin(phrase.words, " ");
    const bool relates = lead.kind == Kind::kRelation || phrase.lead.text == "at";
    if (relates && !subject_.empty() && !(name.empty() && lead.object.empty())) {
      return Relate(lead, phrase, name);
    }
    if (relates || lead.kind == Kind::kInside) return Ignore(phrase);
    if (name.empty()) return phrase.count ? Ignore(phrase) : void();
    subject_.clear();
    object_.clear();
    if (mood_ != Kind::kWith || phrase.count == 0) {
      wishes_.without.push_back(name);
    } else {
      subject_ = name;
      wishes_.with.push_back({name, phrase.count.value_or(phrase.has_article ? 1 : 0)});
    }
  }

 private:
  // ", small and messy"
  bool IsAboutRoom(const Words& words) {
    Wishes changed = wishes_;
    for (const std::string& word : words) {
      if (!ApplyAdjective(word, changed)) return false;
    }
    wishes_ = std::move(changed);
    return !words.empty();
  }

  void Relate(const Keyword& lead, const Phrase& phrase, const std::string& name) {
    const std::string object = lead.object.empty() ? name : std::string(lead.object);
    // "chairs around a table in the middle"
    if (!lead.object.empty() && !object_.empty()) subject_ = object_;
    object_ = lead.object.empty() && phrase.has_article ? name : "";
    if (!lead.object.empty()) {
      Ignore({.count = phrase.count, .words = phrase.words});
    } else if (phrase.count) {
      wishes_.with.push_back({name, *phrase.count});
    }
    if (lead.label.empty() || lead.label == "around") {
      wishes_.relations.push_back({subject_, "next_to", object});
      wishes_.relations.push_back({subject_, "faces", object});
    } else {
      wishes_.relations.push_back({subject_, std::string(lead.label), object});
    }
  }

  void Ignore(const Phrase& phrase) {
    if (phrase.lead.keyword.kind == Kind::kRelation)
      AddName(prompt_.ignored_words, phrase.lead.text);
    if (phrase.count) AddName(prompt_.ignored_words, std::to_string(*phrase.count));
    for (const std::string& word : phrase.words) AddName(prompt_.ignored_words, word);
  }

  Prompt& prompt_;
  Wishes& wishes_;
  Kind mood_ = Kind::kWith;
  std::string subject_;
  std::string object_;  // Of the last relation, if it came with "a".
};

}  // namespace

Prompt ParsePrompt(const std::string& text,
                   const std::function<bool(const std::string&)>& is_place) {
  Prompt prompt;
  Words words = Tokenize(text);
  // A name may hold what would else be grammar: "walk in closet".
  const bool article = !words.empty() && (words[0] == "a" || words[0] == "an" || words[0] == "the");
  if (is_place(absl::StrJoin(words.begin() + (article ? 1 : 0), words.end(), " "))) {
    return {.place_words = {words.begin() + (article ? 1 : 0), words.end()}};
  }
  TakeFloorSize(words, prompt.wishes);
  std::vector<Phrase> phrases = Group(Classify(words));
  Phrase* head = FindHead(phrases, is_place);
  if (head == nullptr) return prompt;
  prompt.place_words = std::exchange(head->words, {});
  if (head->count == 1) head->count.reset();
  head->lead = phrases.front().lead;
  WishReader reader(prompt);
  for (Phrase& phrase : phrases) reader.Read(std::move(phrase));
  return prompt;
}

bool ApplyAdjective(const std::string& word, Wishes& wishes) {
  for (const Adjective& adjective : kAdjectives) {
    const std::vector<absl::string_view> words = absl::StrSplit(adjective.words, '|');
    if (!HasName(words, word)) continue;
    wishes.*adjective.field = adjective.factor;
    return true;
  }
  return false;
}

}  // namespace diorama::expander
