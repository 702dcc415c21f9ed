#include "services/expander/prompt/words.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "absl/container/node_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "common/words.h"
#include "services/expander/wishes/wishes.h"

namespace diorama::expander {
namespace {

constexpr size_t kLongestName = 3;  // In words.
constexpr double kMaxNumber = 1e9;
// Of a room that is given only by its area.
constexpr double kWidthOverDepth = 1.25;

// "2.5", "six", "twenty-four". Of a range, "3-4", its high end.
std::optional<double> NumberOf(const English& english, const std::string& text) {
  if (const size_t dash = text.find('-', 1); dash != std::string::npos) {
    if (text.find('-', dash + 1) != std::string::npos) return std::nullopt;
    const auto first = NumberOf(english, text.substr(0, dash));
    const auto second = NumberOf(english, text.substr(dash + 1));
    if (!first || !second) return std::nullopt;
    return *first > *second && !absl::ascii_isdigit(text[0]) ? *first + *second : *second;
  }
  double number = 0;
  if (text.find_first_not_of("0123456789.-") == std::string::npos &&
      absl::SimpleAtod(text, &number)) {
    return std::clamp(number, -kMaxNumber, kMaxNumber);
  }
  return english.Find(text).Number(List::kNumber);
}

// Reads the measure that starts at one token, if one does.
class MeasureReader {
 public:
  MeasureReader(const English& english, const std::vector<Token>& tokens, size_t start)
      : english_(english), tokens_(tokens), end_(start) {}

  std::optional<Measure> Read() {
    std::string side = TakeSide();
    if (!side.empty()) TakeOne({"of", "is"});
    if (!TakeLength()) return std::nullopt;
    if (side.empty() && !lengths_[0].unit) {
      if (TakeOne({"sqm", "m2"})) return Area(1);
      if (TakeOne({"sqft"})) return Area(english_.Find("ft").Number(List::kUnit));
      if (TakeOne({"square", "sq"})) return Area(english_.Find(At(end_++)).Number(List::kUnit));
    }
    if (side.empty() && lengths_[0].unit) side = TakeSide();
    if (!side.empty()) {
      // "5 m wide by 4 m deep"
      if (NumberOf(english_, At(end_ + 1))) TakeOne({"by", "x"});
      if (side == "height") return Measure{.height = Metres(0)};
      return side == "width" ? Measure{.width = Metres(0)} : Measure{.depth = Metres(0)};
    }
    while (lengths_.size() < 3 && NumberOf(english_, At(end_ + 1)) && TakeOne({"x", "by"})) {
      TakeLength();
    }
    if (lengths_.size() > 1)
      return Measure{Metres(0), Metres(1), lengths_.size() > 2 ? Metres(2) : 0};
    if (!lengths_[0].unit || (At(end_ - 1) == "foot" && At(end_) == "of")) return std::nullopt;
    return Measure{.length = Metres(0)};
  }

  size_t end() const { return end_; }

 private:
  struct Length {
    double number;
    std::optional<double> unit;
  };

  static double Rounded(double metres) {
    const double side = std::round(metres * 100) / 100;
    return side == 0 ? kSideOfNothing : side;
  }

  std::string At(size_t index) const { return index < tokens_.size() ? tokens_[index].text : ""; }

  bool TakeOne(std::initializer_list<absl::string_view> words) {
    if (std::ranges::count(words, At(end_)) == 0) return false;
    ++end_;
    return true;
  }

  std::string TakeSide() {
    std::string side = english_.Find(At(end_)).Value(List::kDimension);
    if (!side.empty()) ++end_;
    return side;
  }

  bool TakeLength() {
    const std::optional<double> number = NumberOf(english_, At(end_));
    if (!number) return false;
    lengths_.push_back({*number, english_.Find(At(++end_)).Number(List::kUnit)});
    if (lengths_.back().unit) ++end_;
    return true;
  }

  double Metres(size_t index) const {
    const double shared = lengths_.back().unit.value_or(lengths_.front().unit.value_or(1));
    return Rounded(lengths_[index].number * lengths_[index].unit.value_or(shared));
  }

  std::optional<Measure> Area(std::optional<double> unit) const {
    if (!unit) return std::nullopt;
    const double area = std::max(lengths_[0].number, 0.0) * *unit * *unit;
    return Measure{Rounded(std::sqrt(area * kWidthOverDepth)),
                   Rounded(std::sqrt(area / kWidthOverDepth))};
  }

  const English& english_;
  const std::vector<Token>& tokens_;
  size_t end_;
  std::vector<Length> lengths_;
};

void LookUpNoun(const Lexicon& lexicon, Word& word) {
  const English& english = *lexicon.english;
  const facts::Facts& facts = lexicon.facts;
  const auto known = [&](const std::string& name) {
    return facts.things().Find(name) != nullptr || facts.places().Find(name) != nullptr ||
           !english.Find(name).empty();
  };
  const bool itself = known(word.text) || !lexicon.wordnet.Senses(word.text).empty();
  const std::vector<std::string> singulars = lexicon.wordnet.Singulars(word.text);
  auto singular = std::ranges::find_if(singulars, known);
  if (singular == singulars.end()) {
    singular = std::ranges::find_if(
        singulars, [&](const std::string& name) { return !lexicon.wordnet.Senses(name).empty(); });
  }
  if (singular == singulars.end() && !itself && word.text.ends_with('s')) {
    singular = std::ranges::find(singulars, word.text.substr(0, word.text.size() - 1));
  }
  // "Canvas" and "bus" are no plurals, nor is an owner.
  const bool false_plural = word.text.ends_with("'s") || (itself && word.text.ends_with("us")) ||
                            (itself && word.text.ends_with("vas"));
  word.plural = singular != singulars.end() && !false_plural;
  word.singular = word.plural ? *singular : word.text;
  if (word.listing->empty() && !english.Find(word.singular).IsClosed()) {
    word.listing = &english.Find(word.singular);
  }
  word.thing = lexicon.FindConcrete(facts.things(), word.text) != nullptr || word.Is(List::kLike);
  word.place = lexicon.FindConcrete(facts.places(), word.text) != nullptr || word.Is(List::kRoom) ||
               word.Is(List::kZone) || word.Is(List::kBuilding);
  word.noun = word.thing || word.place || word.Is(List::kPart) || word.Is(List::kCompound) ||
              !lexicon.wordnet.Senses(word.singular).empty();
}

void LookUpVerb(const English& english, Word& word) {
  const std::vector<std::string> verbs = english.VerbsOf(word.text);
  if (verbs.empty()) return;
  const auto listed = std::ranges::find_if(
      verbs, [&](const std::string& verb) { return english.Find(verb).Is(List::kVerb); });
  const std::string& verb = listed != verbs.end() ? *listed : verbs.front();
  word.verb = english.Find(verb).Value(List::kVerb);
  word.form = verb == word.text            ? Word::kBase
              : word.text.ends_with("ing") ? Word::kGerund
              : word.text.ends_with('s')   ? Word::kThirdPerson
                                           : Word::kPast;
}

class Tagger {
 public:
  Tagger(const Lexicon& lexicon, const std::vector<Token>& tokens)
      : lexicon_(lexicon), english_(*lexicon.english), tokens_(tokens) {}

  std::vector<Word> Run() && {
    for (size_t at = 0; at < tokens_.size();) {
      MeasureReader reader(english_, tokens_, at);
      const std::optional<Measure> measure = reader.Read();
      const size_t end = measure ? reader.end() : EndOfWord(at);
      Word word = Known(Joined(at, end));
      if (measure)
        word = {.text = word.text,
                .listing = &english_.Find(""),
                .singular = word.text,
                .measure = measure};
      word.start = tokens_[at].start;
      word.end = tokens_[end - 1].end;
      Reconsider(word, end);
      Add(std::move(word), at);
      at = end;
    }
    return std::move(words_);
  }

 private:
  const Word& Known(const std::string& text) {
    const auto [found, fresh] = known_.try_emplace(text);
    if (fresh) found->second = LookUpWord(lexicon_, text);
    return found->second;
  }

  std::string Joined(size_t start, size_t end) const {
    std::string text = tokens_[start].text;
    while (++start < end) text += " " + tokens_[start].text;
    return text;
  }

  // The longest phrase of the lists, or name of the facts, that starts at `at`.
  size_t EndOfWord(size_t at) {
    size_t longest = at + 1;
    std::string text = tokens_[at].text;
    std::ranges::replace(text, '-', ' ');
    const bool may_name = !Known(tokens_[at].text).closed;
    const bool counted = !words_.empty() && words_.back().number.value_or(0) > 1;
    for (size_t last = at + 1; last < tokens_.size(); ++last) {
      if (!english_.Continues(text) && (!may_name || last - at >= kLongestName)) break;
      text += " " + tokens_[last].text;
      const Word& next = Known(tokens_[last].text);
      if (next.text == "," || next.text == ".") break;
      // "The TV stands in the corner."
      if (next.form == Word::kThirdPerson && !next.verb.empty() && !counted && may_name) continue;
      // "to the left of" has a noun, and "sits left of" a preposition.
      if (next.text == "of" && Known(tokens_[at].text).Is(List::kPart) && FollowsDeterminer())
        break;
      const Listing& listing = english_.Find(text);
      const bool named = may_name && (lexicon_.FindConcrete(lexicon_.facts.things(), text) ||
                                      lexicon_.FindConcrete(lexicon_.facts.places(), text));
      if (!listing.empty() || named) longest = last + 1;
      if (next.plural && may_name &&
          !english_.Find(Joined(at, last) + " " + next.singular).empty()) {
        longest = last + 1;
      }
    }
    return longest;
  }

  bool FollowsDeterminer() const {
    if (words_.empty()) return false;
    const Word& last = words_.back();
    return last.number || last.Is(List::kArticle) || last.Is(List::kDefinite) ||
           last.Is(List::kPossessive) || (!last.closed && last.Is(List::kSide));
  }

  // "Opposite" is an adjective in "the opposite wall", and "round" a preposition in "round it".
  void Reconsider(Word& word, size_t next) {
    if (next == tokens_.size()) return;
    const Word& after = Known(tokens_[next].text);
    const bool in_phrase =
        FollowsDeterminer() ||
        (!words_.empty() && (words_.back().text == "on" || words_.back().text == "at" ||
                             words_.back().text == "against" || words_.back().text == "in"));
    if (word.closed && !after.closed && in_phrase &&
        (word.Is(List::kSide) || word.Is(List::kMount))) {
      word.closed = false;
      word.adjective = true;
    } else if (word.text == "can" && after.form == Word::kBase && !after.thing && !words_.empty() &&
               (words_.back().plural || !words_.back().thing) && !FollowsDeterminer() &&
               (after.verb.empty() || words_.back().Is(List::kIdea))) {
      // "where two people can eat"
      word.closed = true;
      word.listing = &english_.Find("could");
    } else if (word.text == "round" && (after.Is(List::kPronoun) || after.Is(List::kDefinite) ||
                                        after.Is(List::kArticle))) {
      word.closed = true;
      word.listing = &english_.Find("around");
    }
  }

  // Whether the open words from `at` on end in a plural.
  bool EndsInPlural(size_t at) {
    bool plural = false;
    for (size_t i = at;
         i < std::min(at + kLongestName, tokens_.size()) && !Known(tokens_[i].text).closed; ++i) {
      plural = plural || Known(tokens_[i].text).plural;
    }
    return plural;
  }

  void Add(Word word, size_t at) {
    const size_t size = words_.size();
    // "3 or 4 chairs" is 4 chairs.
    if (word.number && size > 1 && words_[size - 2].number &&
        (words_.back().text == "or" || words_.back().text == "to")) {
      word.start = words_[size - 2].start;
      words_.resize(size - 2);
    }
    // A number that counts a thing's parts: "a 3 seater sofa".
    if (!word.closed && size > 1 && words_[size - 2].number > 1 &&
        words_.back().Is(List::kCounted) && !words_.back().plural &&
        (!EndsInPlural(at) ||
         (size > 2 && (words_[size - 3].number || words_[size - 3].Is(List::kArticle))))) {
      Word counted = Known(words_[size - 2].text + "-" + words_.back().text);
      counted.start = words_[size - 2].start;
      counted.end = words_.back().end;
      words_.resize(size - 2);
      words_.push_back(std::move(counted));
    }
    words_.push_back(std::move(word));
  }

  const Lexicon& lexicon_;
  const English& english_;
  const std::vector<Token>& tokens_;
  absl::node_hash_map<std::string, Word> known_;
  std::vector<Word> words_;
};

}  // namespace

Word LookUpWord(const Lexicon& lexicon, const std::string& text) {
  const English& english = *lexicon.english;
  Word word = {.text = text, .listing = &english.Find(text), .singular = text};
  const std::optional<double> number = NumberOf(english, text);
  if (number && *number == std::floor(*number)) word.number = static_cast<int>(*number);
  word.closed = word.number || text == "," || text == "." || word.listing->IsClosed();
  // "An all-round mirror", "a side-by-side fridge".
  if (!word.number && text.find('-') != std::string::npos) word.closed = false;
  if (word.closed) return word;
  LookUpNoun(lexicon, word);
  LookUpVerb(english, word);
  word.adjective = english.IsAdjective(text) || (!word.noun && text.find('-') != std::string::npos);
  word.adverb = !word.noun && english.IsAdverb(text) && (!word.adjective || text.ends_with("ly")) &&
                word.listing->empty();
  return word;
}

std::vector<Word> TagWords(const Lexicon& lexicon, const std::vector<Token>& tokens) {
  return Tagger(lexicon, tokens).Run();
}

}  // namespace diorama::expander
