#include "services/expander/prompt/phrases.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "services/expander/prompt/tokens.h"

namespace diorama::expander {
namespace {

using facts::Label;
using Words = std::vector<std::string>;

constexpr ptrdiff_t kLongestKeyword = 6;  // In words.
constexpr ptrdiff_t kLongestName = 3;
// In "a row of chairs".
constexpr int kGroupSize = 4;
constexpr int64_t kMaxCount = 1'000'000'000;

enum class Effect { kLeads, kNone, kArticle, kEach, kOnly, kOneMore, kOneFewer, kGroup };

struct Keyword {
  absl::string_view phrases;  // Between bars. Of those that fit, the longest is taken.
  Effect effect = Effect::kLeads;
  Role role = Role::kBreak;
  Label label = Label::kNextTo;
  absl::string_view object;
  Grouping grouping = Grouping::kNone;
};

constexpr Keyword Leads(absl::string_view phrases, Role role) {
  return {phrases, Effect::kLeads, role};
}

constexpr Keyword Relates(absl::string_view phrases, Label label, absl::string_view object = "",
                          Grouping grouping = Grouping::kNone) {
  return {phrases, Effect::kLeads, Role::kRelation, label, object, grouping};
}

constexpr auto kKeywords = std::to_array<Keyword>({
    {"the|some|any|its|their|my|our|me|i|i'd|i would|we|us|is|are|be|should|must|please|make|"
     "create|generate|build|design|furnish|imagine|give|show|want|wants|need|needs|like|"
     "would like|can you|could you|can i|want to|very|really|quite|rather|fairly|also|too|then|"
     "exactly|about|roughly|approximately|at least|at most|up to|no more than|no fewer than|all|"
     "both|placed|positioned|standing|stands|sits|sitting|lying|lies|hanging|hangs|hung|mounted|"
     "located|pushed|arranged|set up|directly|measuring|sized|size|of size|in size|in it|inside it|"
     "in the room|of the room|at all|style|themed|that|that's|which|this|scene of|interior of|"
     "interior|indoor|indoors",
     Effect::kNone},
    {"a|an", Effect::kArticle},
    {"each|every", Effect::kEach},
    {"only|just|nothing but|nothing except|nothing else", Effect::kOnly},
    {"more than", Effect::kOneMore},
    {"fewer than|less than", Effect::kOneFewer},
    {"row of|rows of|set of|sets of|group of|groups of|pile of|piles of|stack of|stacks of|"
     "bunch of|number of",
     Effect::kGroup},

    Leads(",|and|or|nor|plus|as well as|along with|together with|but|where|while", Role::kBreak),
    Leads(".", Role::kStop),
    Leads("with|has|have|having|containing|contains|contain|including|includes|include|featuring|"
          "features|full of|filled with|furnished with|equipped with|add|put|place|there is|"
          "there are|there's|there should be|there must be",
          Role::kWith),
    Leads("without|except|except for|excluding|exclude|minus|lacking|lacks|remove|omit|skip|"
          "leave out|free of|get rid of",
          Role::kWithout),
    Leads("no|not|neither|never|don't|do not|doesn't|does not|shouldn't|isn't|aren't|instead of|"
          "rather than|in place of",
          Role::kNo),
    Leads("in|inside|for|in the style of", Role::kInside),

    Relates("on top of|on top|on|onto|upon|atop|from", Label::kOnTop),
    Relates("under|underneath|beneath|below", Label::kUnder),
    Relates("above|over", Label::kAbove),
    Relates("next to|right next to|beside|besides|by|right by|near|near to|close to|against|"
            "up against|along|alongside|adjacent to|flanking|on either side of|on each side of|"
            "on both sides of|at the side of|at the end of|left of|right of|to the left of|"
            "to the right of|on the left of|on the right of",
            Label::kNextTo),
    Relates("around|round the|at|surrounding", Label::kNextTo, "", Grouping::kAround),
    Relates("between|in between", Label::kNextTo, "", Grouping::kBetween),
    Relates("in front of|right in front of|before|at the foot of", Label::kInFrontOf),
    Relates("behind|in back of|at the back of", Label::kBehind),
    Relates("far from|away from|far away from", Label::kFarFrom),
    Relates("facing|faces|face|opposite|opposite to|across from|looking at|towards|toward",
            Label::kFaces),
    Relates("in the middle|in the centre|in the center|at the centre|at the center",
            Label::kFarFrom, "wall"),
    Relates("in the corner|in a corner|in one corner|in the corners|in each corner|in every corner",
            Label::kNextTo, "corner"),
});

// Null if `text` is no keyword.
const Keyword* FindKeyword(const std::string& text) {
  static const auto* const index = [] {
    auto* keywords = new absl::flat_hash_map<absl::string_view, const Keyword*>;
    for (const Keyword& keyword : kKeywords) {
      for (const absl::string_view phrase : absl::StrSplit(keyword.phrases, '|')) {
        keywords->emplace(phrase, &keyword);
      }
    }
    return keywords;
  }();
  const auto found = index->find(text);
  return found == index->end() ? nullptr : found->second;
}

class Splitter {
 public:
  void TakeKeyword(const std::string& text, const Keyword& keyword) {
    switch (keyword.effect) {
      case Effect::kLeads:
        Begin({text, keyword.role, keyword.label, std::string(keyword.object), keyword.grouping});
        break;
      case Effect::kArticle:
        Fresh().has_article = true;
        break;
      case Effect::kEach:
        phrase_.each = true;
        break;
      case Effect::kOnly:
        Fresh().only = true;
        break;
      case Effect::kOneMore:
      case Effect::kOneFewer:
        offset_ = keyword.effect == Effect::kOneMore ? 1 : -1;
        break;
      case Effect::kGroup:
        groups_ = std::exchange(Fresh().count, std::nullopt).value_or(1);
        break;
      case Effect::kNone:
        break;
    }
  }

  void TakeCount(int64_t count) {
    // "chairs x 4"
    if (!phrase_.words.empty() && phrase_.words.back() == "x") {
      phrase_.words.pop_back();
    } else {
      Fresh();
    }
    // "twenty four", but "two dozen".
    const int64_t before = phrase_.count.value_or(0);
    SetCount(before > 0 && before < count ? before * count : before + count);
  }

  void TakeWord(const std::string& word) {
    // "a couple of chairs", "4 x chair"
    if (!phrase_.words.empty() || (word != "of" && word != "x")) phrase_.words.push_back(word);
  }

  std::vector<Phrase> Finish() && {
    Begin({});
    return std::move(phrases_);
  }

 private:
  void SetCount(int64_t count) {
    phrase_.count = static_cast<int>(std::clamp<int64_t>(count, -kMaxCount, kMaxCount));
  }

  void Begin(Lead lead) {
    if (!phrase_.words.empty() && phrase_.words.back() == "of") phrase_.words.pop_back();
    if (groups_ > 0) SetCount(groups_ * phrase_.count.value_or(kGroupSize));
    if (phrase_.count) SetCount(*phrase_.count + offset_);
    groups_ = offset_ = 0;
    phrases_.push_back(std::exchange(phrase_, {.lead = std::move(lead)}));
  }

  // What can only start a phrase starts another: "bedroom two beds".
  Phrase& Fresh() {
    if (!phrase_.words.empty()) Begin({});
    return phrase_;
  }

  std::vector<Phrase> phrases_;
  Phrase phrase_;
  int64_t groups_ = 0;
  int64_t offset_ = 0;
};

}  // namespace

std::vector<Phrase> SplitPhrases(const Words& words,
                                 const std::function<bool(const std::string&)>& is_name) {
  Splitter splitter;
  for (auto word = words.begin(); word != words.end();) {
    auto end = word + std::min(words.end() - word, kLongestKeyword);
    for (;; --end) {
      const std::string text = absl::StrJoin(word, end, " ");
      if (const Keyword* keyword = FindKeyword(text)) {
        splitter.TakeKeyword(text, *keyword);
      } else if (end - word > 1) {
        if (end - word > kLongestName || !is_name(text)) continue;
        std::for_each(word, end, [&](const std::string& part) { splitter.TakeWord(part); });
      } else if (const std::optional<int> count = CountOf(text)) {
        splitter.TakeCount(*count);
      } else {
        splitter.TakeWord(text);
      }
      break;
    }
    word = end;
  }
  return std::move(splitter).Finish();
}

}  // namespace diorama::expander
