#include "services/expander/prompt/chunks.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "common/words.h"

namespace diorama::expander {
namespace {

constexpr int64_t kMaxCount = 1'000'000'000;
// Of a noun phrase, so that text without grammar still takes linear time.
constexpr size_t kMaxWords = 12;
constexpr int kMaxDepth = 3;
// A text of so few words, and none of grammar, is a name: "waiting room".
constexpr size_t kLongestBareName = 4;

constexpr std::array<std::pair<List, Chunk::Type>, 10> kSmallWords = {{
    {List::kPreposition, Chunk::kPreposition},
    {List::kAdverbial, Chunk::kAdverbial},
    {List::kWith, Chunk::kWith},
    {List::kWithout, Chunk::kWithout},
    {List::kNot, Chunk::kNot},
    {List::kFor, Chunk::kFor},
    {List::kAnd, Chunk::kAnd},
    {List::kRelative, Chunk::kRelative},
    {List::kClause, Chunk::kClause},
    {List::kOf, Chunk::kWith},
}};

bool IsDeterminer(const Word& word) {
  constexpr std::array kLists = {List::kArticle, List::kDefinite, List::kPossessive, List::kAmount,
                                 List::kOffset,  List::kEach,     List::kAll,        List::kOther,
                                 List::kAnother, List::kOrdinal,  List::kOnly,       List::kPronoun,
                                 List::kNo};
  return word.closed &&
         (word.number || std::ranges::any_of(kLists, [&](List list) { return word.Is(list); }));
}

bool IsQuality(const Word& word) {
  constexpr std::array kLists = {List::kColour, List::kMaterial, List::kShape, List::kPattern,
                                 List::kSize,   List::kMood,     List::kScale, List::kClutter};
  return std::ranges::any_of(kLists, [&](List list) { return word.Is(list); });
}

// Whether a noun phrase may end in it.
bool IsNominal(const Word& word) {
  if (word.measure || word.text.ends_with("'s")) return false;
  if (word.thing || word.place || word.Is(List::kShell) || word.Is(List::kPart)) return true;
  if (word.Is(List::kIdea) || word.Is(List::kComponent) || word.text == "one") return true;
  if (IsQuality(word)) return false;
  return word.noun || (!word.adjective && !word.adverb && word.form == Word::kNoVerb);
}

class Chunker {
 public:
  explicit Chunker(const std::vector<Word>& words) : words_(words) {
    bare_name_ = words.size() <= kLongestBareName && std::ranges::none_of(words, &Word::closed) &&
                 (words.size() < 3 || words.back().place);
  }

  std::vector<Chunk> Run() && {
    while (at_ < words_.size()) {
      const size_t first = at_;
      std::optional<Chunk> chunk = Next();
      at_ = std::max(at_, first + 1);
      if (!chunk) continue;
      chunk->start = words_[first].start;
      chunk->end = words_[at_ - 1].end;
      chunk->text = words_[at_ - 1].text;
      Add(*std::move(chunk));
    }
    const int end = words_.empty() ? 0 : words_.back().end;
    chunks_.push_back({.start = end, .end = end});
    return std::move(chunks_);
  }

 private:
  const Word& At(size_t index) const {
    static const Listing* const none = new Listing;
    static const Word* const stop = new Word{.text = ".", .listing = none, .closed = true};
    return index < words_.size() ? words_[index] : *stop;
  }

  bool Follows(Chunk::Type type) const {
    return (chunks_.empty() ? Chunk::kStop : chunks_.back().type) == type;
  }

  // The first word from `index` on that is no adverb or filler.
  size_t Skip(size_t index) const {
    const size_t last = index + kMaxWords;
    while (index < last &&
           (At(index).adverb || (At(index).closed && At(index).Is(List::kFiller)))) {
      ++index;
    }
    return index;
  }

  std::optional<Chunk> Next() {
    const Word& word = At(at_);
    if (word.text == ".") return Chunk{.type = Chunk::kStop};
    if (word.text == ",") return Chunk{.type = Chunk::kComma};
    const Word& next = At(Skip(at_ + 1));
    if (word.measure && (next.closed || !IsNominal(next) || next.text.starts_with("ceiling"))) {
      return Chunk{.type = Chunk::kMeasure, .measure = *word.measure};
    }
    if (!word.closed) {
      if (word.adverb && !bare_name_) return std::nullopt;
      // "Two brushes are left on it."
      if (word.text == "left" && Follows(Chunk::kVerb) && next.closed) return std::nullopt;
      if (!StartsVerb()) return Chunk{.type = Chunk::kNoun, .noun = TakeNoun(0)};
      return Verb(word);
    }
    if (word.Is(List::kAuxiliary)) {
      return Chunk{.type = Chunk::kVerb, .value = word.Value(List::kAuxiliary), .finite = true};
    }
    // "to create a mood", "to sit"
    if (word.text == "to" && !next.closed && next.form == Word::kBase && !next.Is(List::kPart)) {
      at_ = Skip(at_ + 1) + 1;
      return Chunk{.type = Chunk::kFor, .value = "purpose"};
    }
    const bool relative =
        word.Is(List::kRelative) && (Follows(Chunk::kNoun) || Follows(Chunk::kComma)) &&
        (next.closed || !next.verb.empty() || next.form == Word::kThirdPerson || !IsNominal(next));
    if (IsDeterminer(word) && !relative) return Chunk{.type = Chunk::kNoun, .noun = TakeNoun(0)};
    // "a lamp above." has no object, and "above a desk" has.
    const bool has_object = IsDeterminer(next) || next.Is(List::kRelative) ||
                            (!next.closed && (next.verb.empty() || next.thing));
    if (word.Is(List::kAdverbial) && (!has_object || !word.Is(List::kPreposition))) {
      return Chunk{.type = Chunk::kAdverbial, .value = word.Value(List::kAdverbial)};
    }
    for (const auto& [list, type] : kSmallWords) {
      if (word.Is(list)) return Chunk{.type = type, .value = word.Value(list)};
    }
    return std::nullopt;
  }

  Chunk Verb(const Word& word) const {
    // "A tub set by the door" has a participle, though it looks like no other.
    const bool participle = word.Value(List::kPast) == "participle" && !Follows(Chunk::kStop);
    return {.type = Chunk::kVerb,
            .value = word.verb,
            .finite = !participle && (word.form == Word::kBase || word.form == Word::kThirdPerson ||
                                      word.Is(List::kPast)),
            .passive = participle || (word.form == Word::kPast && !word.Is(List::kPast)),
            .plural = word.form == Word::kBase};
  }

  void Add(Chunk chunk) {
    if (chunk.type == Chunk::kStop) has_predicate_ = false;
    if (chunk.type == Chunk::kVerb || chunk.type == Chunk::kWith) has_predicate_ = true;
    // "is placed", "should have"
    if (chunk.type == Chunk::kVerb && Follows(Chunk::kVerb) &&
        (chunks_.back().value == "be" || chunk.text == "been")) {
      chunk.finite = chunks_.back().finite;
      chunk.start = chunks_.back().start;
      chunk.plural = chunks_.back().text == "are";
      chunks_.pop_back();
    }
    // "a desk, above which a mirror hangs"
    if (chunk.type == Chunk::kRelative && Follows(Chunk::kPreposition)) {
      const int start = chunks_.back().start;
      chunks_.insert(chunks_.end() - 1, {.type = Chunk::kClause, .start = start, .end = start});
      chunk.type = Chunk::kNoun;
      chunk.noun.pronoun = "which";
    }
    chunks_.push_back(std::move(chunk));
  }

  // Whether the open word at `at_`, with no determiner before it, is a verb.
  bool StartsVerb() const {
    const Word& word = At(at_);
    if (word.form == Word::kNoVerb || bare_name_) return false;
    if (at_ == verb_at_) return true;
    const Word& next = At(Skip(at_ + 1));
    const bool listed = !word.verb.empty();
    if (Follows(Chunk::kPreposition) || Follows(Chunk::kWith) || Follows(Chunk::kWithout)) {
      return listed && word.form == Word::kGerund && IsDeterminer(next) && !word.thing;
    }
    if (Follows(Chunk::kRelative) || (Follows(Chunk::kNoun) && chunks_.back().noun.words.empty())) {
      return listed || !IsQuality(word);
    }
    if (Follows(Chunk::kVerb) && chunks_.back().value == "be") {
      return (word.form == Word::kPast || word.form == Word::kGerund || word.form == Word::kBase) &&
             (listed ? !word.thing || next.closed : !word.thing && !IsQuality(word) && next.closed);
    }
    if (IsDeterminer(next)) return listed || (!word.thing && !word.place && !IsQuality(word));
    if (!next.closed) {
      // "holding books", but "hanging plants".
      const bool transitive = word.verb == "have" || word.verb == "hold" ||
                              word.verb == "comment" || word.verb == "make" || word.verb == "bar" ||
                              word.verb == "put";
      return transitive && !word.Is(List::kMood) && !word.thing && !Follows(Chunk::kVerb) &&
             (word.form != Word::kPast || word.verb == "make") &&
             (word.form != Word::kBase || !next.place);
    }
    if (next.text == "," || next.text == "." || next.Is(List::kAnd) || next.Is(List::kOf)) {
      return listed && (word.verb == "make" || !word.noun || Follows(Chunk::kAdverbial));
    }
    if (word.thing || word.place) return listed && Follows(Chunk::kAdverbial);
    return listed || (!IsQuality(word) && (word.form == Word::kPast || word.form == Word::kGerund));
  }

  // Whether the word at `at_` is the verb that follows `phrase`, and no more of it.
  bool EndsAtVerb(const NounPhrase& phrase) const {
    const Word& word = At(at_);
    if (phrase.words.empty() || word.form == Word::kNoVerb || bare_name_) return false;
    const Word& last = phrase.words.back();
    const Word& next = At(Skip(at_ + 1));
    const bool listed = !word.verb.empty();
    if (!IsNominal(last)) return listed && !word.noun && next.closed && !next.Is(List::kAnd);
    const bool goes_on = !next.closed && (next.verb.empty() || next.thing);
    const bool sure_noun = last.thing || last.place || last.plural || last.Is(List::kShell);
    switch (word.form) {
      case Word::kThirdPerson:
        if (last.plural || (phrase.count > 1 && !inner_))
          return listed && last.plural && !word.thing;
        if (phrase.determiner == NounPhrase::kIndefinite || phrase.count == 1 || phrase.each) {
          return listed || !goes_on || !word.thing;
        }
        // "the TV stands", but "the floor covers" is seldom said.
        if (listed)
          return next.closed ? next.text != "," && !next.Is(List::kAnd) : next.verb.empty();
        return !word.thing && !word.Is(List::kPart) && (sure_noun || IsDeterminer(next)) &&
               phrase.determiner != NounPhrase::kBare;
      case Word::kBase:
        return EndsAtPluralVerb(last, word, next);
      default:
        if (word.thing || word.place || word.Is(List::kIdea)) return false;
        if (!goes_on)
          return listed || ((!word.noun || sure_noun) && !next.Is(List::kAnd)) ||
                 IsDeterminer(next);
        // "a shelf holding books", but "a wall mounted TV".
        return listed && sure_noun && word.verb != "place" && word.verb != "hang" &&
               (word.form == Word::kGerund || word.verb == "make" || word.Is(List::kPast));
    }
  }

  bool EndsAtPluralVerb(const Word& last, const Word& word, const Word& next) const {
    const bool listed = !word.verb.empty();
    const bool verb_next =
        next.Is(List::kAuxiliary) || (!next.closed && !next.verb.empty() && !next.thing);
    if (verb_next && word.noun) return last.plural && listed && !word.thing;
    if (last.plural) return listed ? next.closed || !word.thing : !word.thing && IsDeterminer(next);
    if (!listed) return false;
    if (!word.noun || word.Value(List::kPast) == "participle" ||
        word.Value(List::kPast) == "verb") {
      return next.closed && next.text != "," && next.text != "." && !next.Is(List::kAnd);
    }
    // "A toaster and a knife block stand by it."
    const bool second = Follows(Chunk::kAnd) && !has_predicate_;
    return (second &&
            (next.Is(List::kPreposition) || next.Is(List::kAdverbial) || IsDeterminer(next))) ||
           (IsDeterminer(next) && last.thing && !Follows(Chunk::kPreposition));
  }

  static void Count(NounPhrase& phrase, int64_t count) {
    // "twenty four", but "two dozen".
    const int64_t before = phrase.count.value_or(0);
    const int64_t total = before > 0 && before < count ? before * count : before + count;
    phrase.count = static_cast<int>(std::clamp(total, -kMaxCount, kMaxCount));
  }

  // False if the word at `at_` is no determiner of `phrase`.
  bool TakeDeterminer(NounPhrase& phrase, int& offset) {
    const Word& word = At(at_);
    const bool begun =
        phrase.count || phrase.each || phrase.all || phrase.determiner != NounPhrase::kBare;
    if (word.closed && word.Is(List::kOf)) {
      const Word& next = At(at_ + 1);
      phrase.partitive =
          next.Is(List::kDefinite) || next.Is(List::kPronoun) || next.Is(List::kRelative);
      if (next.Is(List::kRelative) && !next.Is(List::kDefinite)) ++at_;
    } else if (word.text == "x" || word.adverb || (word.closed && word.Is(List::kFiller))) {
      if (!begun && !phrase.only) return false;
    } else if (!IsDeterminer(word)) {
      return false;
    } else if (word.number) {
      if (!phrase.partitive || !phrase.count) Count(phrase, *word.number);
    } else if (word.Is(List::kAmount)) {
      const int amount = static_cast<int>(word.listing->Number(List::kAmount).value_or(0));
      phrase.vague = true;
      if (amount > 0) phrase.count = amount;
    } else if (word.Is(List::kArticle) || word.Is(List::kDefinite) || word.Is(List::kPossessive)) {
      // "On each a lamp stands."
      if (word.Is(List::kArticle) && (phrase.each || phrase.count)) return false;
      if (phrase.determiner != NounPhrase::kNo)
        phrase.determiner = word.Is(List::kArticle)    ? NounPhrase::kIndefinite
                            : word.Is(List::kDefinite) ? NounPhrase::kDefinite
                                                       : NounPhrase::kPossessive;
    } else if (word.Is(List::kPronoun)) {
      if (begun && !phrase.partitive) return false;
      phrase.pronoun = word.Value(List::kPronoun);
      ++at_;
      return false;
    } else {
      if (word.Is(List::kNo)) phrase.determiner = NounPhrase::kNo;
      phrase.each = phrase.each || word.Is(List::kEach);
      phrase.all = phrase.all || word.Is(List::kAll);
      phrase.other = phrase.other || word.Is(List::kOther);
      phrase.another = phrase.another || word.Is(List::kAnother);
      phrase.only = phrase.only || word.Is(List::kOnly);
      phrase.ordinal += static_cast<int>(word.listing->Number(List::kOrdinal).value_or(0));
      offset += static_cast<int>(word.listing->Number(List::kOffset).value_or(0));
    }
    ++at_;
    return true;
  }

  // "a large, blue sofa", "a black and white rug"
  bool JoinsQualities(const NounPhrase& phrase) const {
    if (phrase.words.empty() || (At(at_).text != "," && !At(at_).Is(List::kAnd))) return false;
    const Word& last = phrase.words.back();
    const size_t next = Skip(at_ + (At(at_ + 1).Is(List::kAnd) ? 2 : 1));
    if (At(next).closed || last.measure) return false;
    if (IsQuality(last) && IsQuality(At(next)) && !last.plural)
      return !last.thing || !At(next).thing;
    return !IsNominal(last) && !Follows(Chunk::kVerb) &&
           (At(next).verb.empty() || !At(Skip(next + 1)).closed);
  }

  void TakeWords(NounPhrase& phrase) {
    for (; phrase.words.size() < kMaxWords; ++at_) {
      const Word& word = At(at_);
      const bool has_head = !phrase.words.empty() && IsNominal(phrase.words.back());
      if (word.text == "x" && At(at_ + 1).number) {
        // "chairs x 4"
        phrase.count = At(at_ + 1).number;
        at_ += 2;
        return;
      }
      if (JoinsQualities(phrase)) {
        if (word.text != ",") phrase.words.push_back(word);
        continue;
      }
      // "the red one"
      if ((word.text == "one" || word.text == "ones") && !phrase.words.empty() && !has_head) {
        phrase.plural = word.text == "ones";
        phrase.partitive = true;
        ++at_;
        return;
      }
      if (word.adverb || (word.closed && word.Is(List::kFiller))) {
        if (has_head && !bare_name_) return;
        if (word.adverb) phrase.words.push_back(word);
        continue;
      }
      if (word.closed || (word.measure && has_head)) return;
      const bool headless =
          phrase.words.empty() && phrase.determiner != NounPhrase::kIndefinite &&
          (phrase.count || phrase.each || phrase.all || phrase.other || phrase.another ||
           phrase.ordinal != 0 || phrase.determiner == NounPhrase::kDefinite);
      // "one stands by it", "each holding a lamp"
      const bool verb_first =
          headless && !(phrase.count > 1 && word.plural) && !At(at_ + 1).Is(List::kOf) &&
          !word.verb.empty() && !word.Is(List::kPart) &&
          (phrase.determiner != NounPhrase::kDefinite || phrase.other || phrase.ordinal != 0 ||
           !word.noun) &&
          At(Skip(at_ + 1)).closed && (!word.thing || (word.plural && !(phrase.count > 1)));
      if (verb_first || EndsAtVerb(phrase)) {
        verb_at_ = at_;
        return;
      }
      phrase.words.push_back(word);
    }
  }

  NounPhrase TakeNoun(int depth) {
    NounPhrase phrase;
    int offset = 0;
    const size_t first = at_;
    while (at_ < first + kMaxWords && TakeDeterminer(phrase, offset)) continue;
    if (phrase.count) *phrase.count += offset;
    inner_ = depth > 0;
    if (phrase.pronoun.empty()) TakeWords(phrase);
    if (phrase.words.empty()) return phrase;
    if (phrase.words.back().closed) phrase.words.pop_back();
    const Word& head = phrase.words.back();
    phrase.plural = phrase.plural || head.plural;
    if (!At(at_).Is(List::kOf) || !At(at_).closed || At(at_ + 1).measure || depth == kMaxDepth)
      return phrase;
    ++at_;
    NounPhrase inner = TakeNoun(depth + 1);
    if (!head.Is(List::kCollective) || inner.words.empty()) {
      phrase.of.push_back(std::move(inner));
      return phrase;
    }
    return Collected(phrase, std::move(inner));
  }

  // "two rows of three chairs", "a pair of lamps"
  static NounPhrase Collected(const NounPhrase& whole, NounPhrase parts) {
    const Word& head = whole.words.back();
    parts.collective = head.Value(List::kCollective);
    parts.each = whole.each;
    parts.only = whole.only;
    if (parts.determiner == NounPhrase::kBare) parts.determiner = whole.determiner;
    if (parts.words.back().Is(List::kPaired)) parts.count = 1;
    if (!parts.count && parts.collective == "pair") parts.count = 2;
    if (!parts.count && parts.collective == "three") parts.count = 3;
    if (!parts.count && whole.count > 1) parts.count = kSeveral;
    parts.vague = !parts.count;
    if (parts.count) {
      const int64_t total = int64_t{*parts.count} * whole.count.value_or(1);
      parts.count = static_cast<int>(std::clamp(total, -kMaxCount, kMaxCount));
    }
    return parts;
  }

  static constexpr int kSeveral = 4;

  const std::vector<Word>& words_;
  bool bare_name_ = false;
  size_t at_ = 0;
  size_t verb_at_ = SIZE_MAX;  // Where a noun phrase ended because a verb began.
  bool inner_ = false;
  bool has_predicate_ = false;
  std::vector<Chunk> chunks_;
};

bool IsJoint(const Chunk& chunk) {
  return chunk.type == Chunk::kAnd || chunk.type == Chunk::kComma;
}

// Where the clause of the finite verb at `verb` starts, among the chunks after `from`. 0 if it has
// no subject of its own.
size_t StartOfClause(const std::vector<Chunk>& chunks, size_t from, size_t verb, bool verbless) {
  if (chunks[verb].value == "exist" && IsJoint(chunks[verb - 1])) return verb - 1;
  if (IsJoint(chunks[verb - 1]) || chunks[verb - 1].type == Chunk::kRelative) return 0;
  size_t best = 0;
  int best_strength = 0;
  bool subject_is_plural = false;
  for (size_t i = verb - 1; i > from; --i) {
    const Chunk& chunk = chunks[i];
    if (chunk.type == Chunk::kNoun) {
      subject_is_plural =
          subject_is_plural || chunk.noun.plural || chunk.noun.count > 1 || best != 0;
    }
    if (!IsJoint(chunk) || IsJoint(chunks[i + 1]) || chunks[i + 1].type == Chunk::kVerb) continue;
    const bool after_comma = chunks[i - 1].type == Chunk::kComma;
    int strength = chunk.type == Chunk::kComma ? 2 : after_comma ? 3 : 1;
    // "a lamp and a book sit": that "and" is within the subject.
    if (chunks[verb].plural && !subject_is_plural && chunk.type == Chunk::kAnd) strength = 1;
    const bool weak =
        chunks[verb].plural && best_strength == 1 && strength == 1 && !chunks[best + 1].noun.plural;
    if (strength > best_strength || weak) {
      best = i;
      best_strength = weak ? 2 : strength;
    }
    // "..., and on the desk, a lamp stands"
    if (best_strength == 3) break;
  }
  return verbless && best_strength < 2 ? 0 : best;
}

// "two plush animals (a lion and a rabbit)" is a plush lion and a plush rabbit.
void SpellOutLists(std::vector<Chunk>& chunks) {
  std::vector<Chunk> kept;
  for (size_t i = 0; i < chunks.size(); ++i) {
    const NounPhrase& whole = chunks[i].noun;
    const bool general = whole.count > 1 && !whole.words.empty() &&
                         chunks[i + 1].type == Chunk::kComma &&
                         (whole.words.back().Value(List::kRole) == "general" ||
                          whole.words.back().singular.ends_with("animal"));
    std::vector<size_t> named;
    size_t end = i + 1;
    for (; general && std::ssize(named) < whole.count && end < i + kMaxWords * 2; ++end) {
      if (chunks[end].noun.determiner == NounPhrase::kIndefinite && !chunks[end].noun.words.empty())
        named.push_back(end);
      else if (!IsJoint(chunks[end]))
        break;
    }
    if (!general || std::ssize(named) != whole.count) {
      kept.push_back(std::move(chunks[i]));
      continue;
    }
    Word toy = whole.words.front();
    if (whole.words.back().Is(List::kToy)) toy = whole.words.back();
    toy.text = toy.singular = SplitWords(toy.singular).front();
    for (const size_t one : named) {
      if (toy.Is(List::kToy)) chunks[one].noun.words.insert(chunks[one].noun.words.begin(), toy);
    }
    chunks[named.front()].start = chunks[i].start;
    i = named.front() - 1;
  }
  chunks = std::move(kept);
}

// "a red and a blue chair", "one paint and one glue bottles"
void ShareHeads(std::vector<Chunk>& chunks) {
  for (size_t i = 0; i + 2 < chunks.size(); ++i) {
    NounPhrase& first = chunks[i].noun;
    NounPhrase& second = chunks[i + 2].noun;
    if (chunks[i + 1].type != Chunk::kAnd || first.words.empty() || second.words.size() < 2 ||
        !first.IsNew() || !second.IsNew() || first.partitive)
      continue;
    const bool headless = !IsNominal(first.words.back()) && !first.words.back().measure &&
                          IsNominal(second.words.back());
    if (headless || (first.count == 1 && second.count == 1 && second.plural))
      first.words.push_back(second.words.back());
  }
}

void MarkClauses(std::vector<Chunk>& chunks) {
  std::optional<size_t> predicate;
  for (size_t i = 0; i < chunks.size(); ++i) {
    const Chunk& chunk = chunks[i];
    if (chunk.type == Chunk::kStop || chunk.type == Chunk::kClause) predicate.reset();
    // "A bedroom with a bed" is a clause with no verb.
    if (chunk.type == Chunk::kWith && !predicate && i > 0 && !chunks[i - 1].noun.words.empty() &&
        chunks[i - 1].noun.words.back().place) {
      predicate = i;
    }
    if (chunk.type != Chunk::kVerb || !chunk.finite) continue;
    if (predicate) {
      const size_t start =
          StartOfClause(chunks, *predicate, i, chunks[*predicate].type == Chunk::kWith);
      if (start != 0) chunks[start].type = Chunk::kClause;
    }
    if (predicate || i == 0 || chunks[i - 1].type != Chunk::kRelative) predicate = i;
  }
}

}  // namespace

std::vector<Chunk> SplitChunks(const std::vector<Word>& words) {
  std::vector<Chunk> chunks = Chunker(words).Run();
  ShareHeads(chunks);
  SpellOutLists(chunks);
  MarkClauses(chunks);
  return chunks;
}

}  // namespace diorama::expander
