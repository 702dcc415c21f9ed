#include "services/expander/prompt/referents.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/words.h"

namespace diorama::expander {
namespace {

// For "with plants".
constexpr int kSome = 3;
// And for "with bunk beds": things that take this many square metres of floor.
constexpr int kSomeBulky = 2;
constexpr double kBulkyArea = 0.6;
// A measure that is this many times a thing's own is the room's.
constexpr double kMostOverUsual = 2.5;
constexpr size_t kLongestContents = 20;  // Bytes, of a word of "a jar of bath salts".
constexpr double kShortestRoom = 2.9;    // Metres.

std::vector<std::string> TextsOf(const std::vector<Word>& words) {
  std::vector<std::string> texts;
  for (const Word& word : words) {
    for (std::string& part : SplitWords(word.singular)) texts.push_back(std::move(part));
  }
  return texts;
}

bool Any(const std::vector<Word>& words, List list) {
  return std::ranges::any_of(words, [&](const Word& word) { return word.Is(list); });
}

bool IsKnownAlready(const NounPhrase& phrase) {
  return phrase.determiner == NounPhrase::kDefinite || phrase.partitive || phrase.each ||
         phrase.all;
}

}  // namespace

Referent Referents::Resolve(const NounPhrase& phrase, const Context& context) {
  if (phrase.words.empty()) return ResolveHeadless(phrase, context);
  if (rooms_.ReadStoreys(phrase)) return {.type = Referent::kIdea, .reading = "storeys"};
  if (context.ground && (rooms_.is_building() || phrase.words.back().Is(List::kStorey)) &&
      context.figure.empty()) {
    if (const std::optional<int> storey = rooms_.StoreyOf(phrase)) {
      return {.type = Referent::kIdea, .storey = storey, .reading = "a storey"};
    }
  }
  if (auto component = ResolveComponent(phrase, context)) return *std::move(component);
  if (auto part = ResolvePart(phrase, context)) return *std::move(part);
  if (auto shell = ResolveShell(phrase, context)) return *std::move(shell);
  // "The train" is the train set.
  if (phrase.determiner == NounPhrase::kDefinite && phrase.words.back().place &&
      !phrase.words.back().Is(List::kRoom) && !rooms_.named()) {
    Members known = Recall(phrase.words, context.room);
    if (!known.empty()) return {.members = std::move(known)};
  }
  const bool was_named = rooms_.named();
  const size_t before = rooms_.size();
  if (const std::optional<int> room = rooms_.Read(phrase, context.standing, context.room)) {
    const bool fresh = rooms_.size() != before || (!was_named && rooms_.named());
    // "a room of chairs", "an office of a lawyer"
    if (!phrase.of.empty() && phrase.of[0].words.size() == 1 && phrase.of[0].words[0].thing) {
      Referent things = Resolve(phrase.of[0], {.room = *room});
      if (things.fresh) return things;
    }
    return {.type = Referent::kRoom,
            .room = *room,
            .fresh_room = fresh,
            .reading = fresh ? absl::StrJoin(rooms_.at(*room).place_words, " ") : ""};
  }
  if (!context.standing.aside) {
    std::string built = rooms_.ReadStructure(phrase, context.room);
    if (!built.empty()) return {.type = Referent::kIdea, .reading = std::move(built)};
  }
  if (std::optional<Word> meant = kinds_.Respell(phrase.words.back())) {
    NounPhrase mended = phrase;
    mended.words.back() = *std::move(meant);
    if (auto things = ResolveThings(mended, context)) return *std::move(things);
  }
  if (auto things = ResolveThings(phrase, context)) return *std::move(things);
  return ResolveRest(phrase, context);
}

Members Referents::Narrow(const NounPhrase& phrase, const Members& whole) {
  if (whole.empty() || phrase.each || phrase.all) return whole;
  if (phrase.ordinal != 0 && !phrase.count) {
    const size_t index = phrase.ordinal < 0 ? whole.size() : static_cast<size_t>(phrase.ordinal);
    if (index > whole.size()) return {};
    return discourse_.SingleOut({whole[index - 1]}, 1);
  }
  const bool all_of_them =
      phrase.determiner == NounPhrase::kDefinite && !phrase.partitive && !phrase.other;
  if (all_of_them && phrase.ordinal == 0) return whole;
  const bool rest = phrase.other && !phrase.count && (phrase.plural || phrase.words.empty());
  return discourse_.SingleOut(whole, rest ? 0 : phrase.count.value_or(phrase.vague ? 2 : 1));
}

// "it", "one of them", "the other"
Referent Referents::ResolveHeadless(const NounPhrase& phrase, const Context& context) {
  if (phrase.pronoun == "which") return {.members = context.antecedent};
  const bool selects = phrase.count || phrase.other || phrase.another || phrase.ordinal != 0 ||
                       phrase.each || phrase.all || phrase.partitive;
  if (!selects) {
    if (phrase.pronoun.empty() && phrase.determiner != NounPhrase::kDefinite)
      return {.type = Referent::kIdea};
    const bool plural = phrase.pronoun == "them";
    if (context.ground) return {.plural = plural};
    const Members members = discourse_.InMind(plural);
    if (members.empty()) return {.type = Referent::kRoom, .room = context.room};
    return {.members = members};
  }
  if (context.ground && (phrase.other || phrase.another) && !last_part_.empty())
    return {.part = last_part_};
  if (context.ground && (phrase.other || phrase.another) && !last_shell_.empty()) {
    return {.type = Referent::kShell, .shell = last_shell_};
  }
  if (context.purpose) return {.type = Referent::kIdea};
  Members whole = discourse_.Several(context.ground ? context.figure : Members());
  // "between the two"
  if (whole.empty() && phrase.count == 2 && phrase.determiner == NounPhrase::kDefinite)
    return {.members = discourse_.LastTwo(context.figure)};
  // "one speaker stands on the left, and another on the right"
  const Members last = discourse_.LastFigure();
  const bool more =
      phrase.another || (phrase.count == 1 && !phrase.partitive) || phrase.ordinal == 2;
  if (more && !last.empty() && !context.ground &&
      (whole.empty() || (phrase.another && discourse_.GroupOf(last[0]).count == 1))) {
    const Attributes attributes = discourse_.AttributesOf(last[0]);
    return Introduce({.count = phrase.count}, discourse_.KindOf(last[0]), attributes, context.room);
  }
  whole = Narrow(phrase, whole);
  if (whole.empty())
    return {.type = phrase.count && !context.ground ? Referent::kUnknown : Referent::kIdea};
  return {.members = std::move(whole)};
}

Members Referents::Recall(const std::vector<Word>& words, int room) {
  std::vector<Word> modifiers;
  const std::optional<Kind> kind = words.empty() ? std::nullopt : kinds_.Identify(words, modifiers);
  if (!kind) return {};
  Attributes said;
  ReadAttributes(*lexicon_.english, modifiers, said);
  return discourse_.Recall(*kind, TextsOf(words), said, words.back().plural, room);
}

// "the left side of the desk", "its top shelf", "the bed's foot", "the table surface"
std::optional<Referent> Referents::ResolvePart(const NounPhrase& phrase, const Context& context) {
  const Word& head = phrase.words.back();
  if (!head.Is(List::kPart) && !head.Is(List::kInner)) return std::nullopt;
  // "the left one"
  if (phrase.partitive && phrase.of.empty() && head.Is(List::kSide)) {
    Members one = discourse_.OnSide(discourse_.Several(), head.Value(List::kSide));
    if (!one.empty()) return Referent{.members = std::move(one)};
  }
  const std::vector<std::string> value =
      SplitWords(head.Value(head.Is(List::kPart) ? List::kPart : List::kInner));
  Referent referent = {.plural = head.plural, .part = value.front()};
  std::vector<Word> owner;
  for (size_t i = 0; i + 1 < phrase.words.size(); ++i) {
    const Word& word = phrase.words[i];
    const std::string side = word.Value(List::kSide);
    if (word.text.ends_with("'s")) {
      owner.push_back(LookUpWord(lexicon_, word.text.substr(0, word.text.size() - 2)));
    } else if (!side.empty() &&
               (referent.part == "side" || referent.part == "end" || referent.part == "edge")) {
      if (side != "opposite" || (!head.plural && last_part_.empty())) referent.part = side;
    } else if (side == "opposite") {
      referent.opposite = true;
    } else if (side.empty() && !word.Is(List::kPart) && !word.closed) {
      owner.push_back(word);
    }
  }
  if (value.size() > 1 && owner.empty()) owner.push_back(LookUpWord(lexicon_, value[1]));
  if (!phrase.of.empty()) {
    const bool of_known = phrase.of[0].determiner != NounPhrase::kBare ||
                          !phrase.of[0].pronoun.empty() || phrase.of[0].each || phrase.of[0].count;
    if (!of_known && (phrase.IsNew() || head.Is(List::kInner))) return std::nullopt;
    Context inner = context;
    inner.ground = inner.standing.container = true;
    inner.described = false;
    Referent whole = Resolve(phrase.of[0], inner);
    if (whole.type == Referent::kIdea && referent.part == "middle") whole.type = Referent::kRoom;
    whole.part = referent.part;
    whole.plural = referent.plural;
    whole.each = phrase.of[0].each;
    referent = std::move(whole);
  } else if (!owner.empty() && !head.thing &&
             (owner.back().place || owner.back().Is(List::kShell))) {
    referent.type = owner.back().place ? Referent::kRoom : Referent::kShell;
    referent.shell = owner.back().Value(List::kShell);
  } else {
    referent.members = Recall(owner, context.room);
    const bool owned = !referent.members.empty() || phrase.determiner == NounPhrase::kPossessive;
    // "A shelf" is a thing, and so is "the shelf" if there is one.
    const bool may_be_thing = head.thing || head.Is(List::kInner);
    const bool placed_by_rank =
        phrase.words.size() > 1 && phrase.words[phrase.words.size() - 2].Is(List::kLevel);
    // "a TV stand with a console on the shelf"
    const bool of_holder = head.Is(List::kInner) && context.ground && !context.holder.empty() &&
                           phrase.words.size() == 1 && Recall(phrase.words, context.room).empty();
    const bool is_part = owned || placed_by_rank || of_holder || value.size() > 1;
    if (may_be_thing && ((phrase.IsNew() && !phrase.partitive) || !is_part)) return std::nullopt;
    if (value.size() > 1 && head.thing && (discourse_.empty() || !context.ground))
      return std::nullopt;
  }
  const bool one_of_two = phrase.count == 1 || phrase.ordinal == 1;
  last_part_ = one_of_two ? referent.part : "";
  if (phrase.count > 1) referent.plural = true;
  return referent;
}

std::optional<Referent> Referents::ResolveShell(const NounPhrase& phrase, const Context& context) {
  const Word& head = phrase.words.back();
  if (!head.Is(List::kShell)) return std::nullopt;
  Referent referent = {
      .type = Referent::kShell, .plural = head.plural, .shell = head.Value(List::kShell)};
  NounPhrase described = phrase;
  // "against one wall", "by one window"
  if (context.ground && phrase.count == 1) described.count.reset();
  if (!phrase.of.empty())
    described.words.insert(described.words.begin(), phrase.of[0].words.begin(),
                           phrase.of[0].words.end());
  referent.reading = rooms_.DescribeShell(referent.shell, described, context.room);
  if (referent.reading.empty() && !context.ground && phrase.determiner != NounPhrase::kDefinite)
    referent.reading = head.text;
  for (const Word& word : phrase.words) {
    const std::string side = referent.shell == "wall" ? word.Value(List::kSide) : "";
    referent.opposite = referent.opposite || side == "opposite";
    for (const auto& [said, wall] :
         {std::pair("left", "west"), {"right", "east"}, {"back", "north"}, {"front", "south"}}) {
      if (side == said || side == wall) referent.wall = wall;
    }
  }
  last_part_.clear();
  last_shell_ = phrase.count == 1 ? referent.shell : "";
  return referent;
}

// "a wardrobe with two drawers", "a desk with a glass top", "a vanity with a built-in sink"
std::optional<Referent> Referents::ResolveComponent(const NounPhrase& phrase,
                                                    const Context& context) {
  if (context.holder.empty() || context.ground) return std::nullopt;
  const Word& head = phrase.words.back();
  const Kind& whole = discourse_.KindOf(context.holder[0]);
  const std::vector<std::string> wholes = SplitWords(head.Value(List::kComponent));
  const bool belongs = head.Is(List::kComponent) &&
                       (wholes.empty() || std::ranges::any_of(wholes, [&](const std::string& name) {
                          return whole.head == name || kinds_.IsA(whole, name);
                        }));
  if (!belongs && !Any(phrase.words, List::kBuiltIn)) return std::nullopt;
  if (phrase.determiner == NounPhrase::kPossessive && head.Is(List::kPart)) return std::nullopt;
  Referent referent = {.type = Referent::kComponent, .reading = "part of the " + whole.category};
  // Its top or its cover is what one sees of it, but its handles are not.
  if (head.Is(List::kComponent) && head.Is(List::kEmptyHead)) {
    Attributes said;
    ReadAttributes(*lexicon_.english, {phrase.words.begin(), phrase.words.end() - 1}, said);
    if (!discourse_.AttributesOf(context.holder[0]).colour.empty()) said.colour.clear();
    discourse_.Describe(context.holder, {said.colour, said.material, "", said.pattern});
  }
  return referent;
}

std::optional<Referent> Referents::ResolveThings(const NounPhrase& phrase, const Context& context) {
  const English& english = *lexicon_.english;
  const Word& head = phrase.words.back();
  const bool counted = phrase.count || phrase.determiner != NounPhrase::kBare || head.plural;
  if (!counted && (head.Is(List::kUncounted) || (context.described && IsQualifier(english, head))))
    return std::nullopt;
  if (head.Is(List::kUncounted) && head.Is(List::kIdea)) return std::nullopt;
  std::vector<Word> modifiers;
  std::optional<Kind> kind = kinds_.Identify(phrase.words, modifiers);
  if (!kind) return std::nullopt;
  Attributes said;
  ReadAttributes(english, modifiers, said);

  // "One chair is red" is one of those that there are, but "one red chair" may be another.
  const bool some_of = phrase.determiner == NounPhrase::kBare && phrase.count && !phrase.another &&
                       !phrase.vague && context.holder.empty();
  if (IsKnownAlready(phrase) || phrase.other || some_of || phrase.another || phrase.ordinal != 0 ||
      (!counted && context.ground)) {
    Members known = discourse_.Recall(*kind, TextsOf(phrase.words), said,
                                      phrase.plural || phrase.each, context.room);
    if (phrase.words[0].Is(List::kSide) && !phrase.plural)
      known = discourse_.OnSide(known, phrase.words[0].Value(List::kSide));
    const bool fewer = !known.empty() && std::ssize(known) > phrase.count.value_or(1);
    const bool unplaced =
        fewer && (phrase.count.value_or(1) == 1 || !discourse_.IsPlaced(known.back()));
    if (phrase.another
            ? fewer && discourse_.IsSingledOut(known[0]) && !discourse_.IsSingledOut(known.back())
            : IsKnownAlready(phrase) || unplaced || (!counted && context.ground) ||
                  (phrase.other && fewer)) {
      known = counted || phrase.other ? Narrow(phrase, known) : known;
      said.words.clear();
      discourse_.Describe(known, said);
      if (!known.empty()) return Referent{.members = std::move(known), .plural = phrase.plural};
    }
  }
  const bool said_of =
      context.standing.aside && (!phrase.IsNew() || !head.thing || context.described);
  if (context.purpose && phrase.count > 1) return Referent{.type = Referent::kUnknown};
  if (context.purpose || said_of) return Referent{.type = Referent::kIdea};
  const bool person = kinds_.IsA(*kind, "figure");
  if (person && (!phrase.IsNew() || context.ground)) return Referent{.type = Referent::kIdea};
  if (!kind->sure) {
    const bool solid =
        kinds_.IsPhysical(head) && (phrase.determiner != NounPhrase::kDefinite || context.placed);
    const bool placed = context.placed && !context.ground && phrase.IsNew();
    if (!(solid && (counted || context.placed)) && !placed) return std::nullopt;
    if (context.standing.first && context.standing.furnished) return std::nullopt;
  }
  // "a bowl of fruit"
  const NounPhrase* contents = phrase.of.empty() ? nullptr : phrase.of.data();
  if (contents != nullptr && contents->determiner == NounPhrase::kBare && !contents->count &&
      !contents->words.empty()) {
    const Word& inner = contents->words.back();
    if (IsQualifier(english, inner) && !kind->container) {
      ReadAttributes(english, contents->words, said);
    } else if (inner.text.size() < kLongestContents && !inner.measure) {
      // A bar of soap is soap, but a box of pasta is a box.
      if (!kinds_.Rebase(*kind, inner.singular + " " + kind->head) &&
          !kinds_.Rebase(*kind, kind->category + " of " + inner.text) &&
          (kind->guessed || head.Is(List::kEmptyHead)) && inner.thing &&
          kinds_.Rebase(*kind, inner.singular)) {
        kind->guessed = false;
      }
      const Word* before =
          contents->words.size() > 1 ? &contents->words[contents->words.size() - 2] : nullptr;
      const bool compound = before != nullptr && before->noun && !before->adjective &&
                            !IsQualifier(english, *before) &&
                            before->text.size() < kLongestContents;
      kind->category += absl::StrCat(" of ", compound ? before->text + " " : "", inner.text);
    }
  }
  return Introduce(phrase, *std::move(kind), said, context.room);
}

Referent Referents::Introduce(const NounPhrase& phrase, Kind kind, const Attributes& attributes,
                              int room) {
  const bool several = phrase.plural && !kind.one_in_plural;
  const bool two = Any(phrase.words, List::kTwos) || phrase.determiner == NounPhrase::kDefinite ||
                   kind.size.width * kind.size.depth >= kBulkyArea;
  const int some = two ? kSomeBulky : kSome;
  const bool doubled = several && phrase.words.size() > 1 && phrase.words[0].Is(List::kTwos) &&
                       !phrase.words[0].thing;
  Group group = {
      .words = TextsOf(phrase.words),
      .count = phrase.count.value_or(phrase.all && several    ? 2
                                     : several || phrase.each ? some
                                                              : 1),
      .vague = !phrase.count && !doubled && !(phrase.all && several) && (several || phrase.each),
      .room = room};
  group.kind = std::move(kind);
  Members members = discourse_.Introduce(std::move(group), attributes);
  if (members.empty()) return {.type = Referent::kUnknown};
  if (phrase.collective == "row" || phrase.collective == "stacked") {
    discourse_.Relate(members, {.how = phrase.collective, .passage = -1});
  }
  for (const Word& word : phrase.words) {
    const std::string mount = word.Value(List::kMount);
    if (mount.empty() || &word == &phrase.words.back()) continue;
    const Kind& own = discourse_.KindOf(members[0]);
    // A floating shelf hangs, but a floating desk is a desk by the wall.
    const bool hangs =
        mount == "hung" || (mount == "floating" && !own.table && own.size.depth < 0.42);
    Locative where = {.how = "on", .shell = mount, .hung = mount != "floor", .passage = -1};
    if (mount == "floating")
      where = {.how = "next_to", .shell = "wall", .hung = hangs, .passage = -1};
    if (mount == "hung") where = {.hung = true};
    if (mount == "corner" || mount == "middle")
      where = {.how = "in", .part = mount, .shell = "room", .passage = -1};
    if (mount == "near" || mount == "next_to") where = {.how = mount, .weak = true, .passage = -1};
    if (mount == "stacked") where = {.how = mount, .passage = -1};
    discourse_.Relate(members, where);
  }
  return {.members = std::move(members), .fresh = true, .plural = phrase.plural};
}

Referent Referents::ResolveRest(const NounPhrase& phrase, const Context& context) {
  const English& english = *lexicon_.english;
  const Word& head = phrase.words.back();
  const bool idea = head.Is(List::kIdea) || head.Is(List::kUncounted) || head.Is(List::kComponent);
  const bool quality = IsQualifier(english, head) || head.Is(List::kClutter) ||
                       head.Is(List::kScale) || head.Is(List::kWalls) || head.Is(List::kFloor) ||
                       (head.adjective && !head.noun);
  // "one red and one blue", "the red one"
  if (quality && !idea && (phrase.count || phrase.partitive || phrase.other || phrase.another)) {
    Attributes said;
    ReadAttributes(english, phrase.words, said);
    Members several = discourse_.Several();
    if (phrase.determiner == NounPhrase::kDefinite && !phrase.other) {
      several = discourse_.LookingLike(said);
    } else {
      several = Narrow(phrase, several);
      discourse_.Describe(several, said);
    }
    if (!several.empty()) return {.members = std::move(several), .described = true};
  }
  if (quality && !head.Is(List::kIdea)) return {.type = Referent::kQualities};
  // "art deco style", "at night", "in earthy colours"
  std::vector<Word> words = phrase.words;
  if (!phrase.of.empty())
    words.insert(words.begin(), phrase.of[0].words.begin(), phrase.of[0].words.end());
  const bool finish = head.Is(List::kEmptyHead) && head.Is(List::kIdea) && !context.figure.empty();
  if (finish) return {.type = Referent::kQualities};
  if (!context.standing.aside || !idea || head.Is(List::kDirection)) {
    if (idea || !head.noun || words.size() <= 2) {
      const std::optional<std::string> reading = rooms_.Qualify(words, context.room);
      if (reading && (!reading->empty() || idea))
        return {.type = Referent::kIdea, .reading = *reading};
    }
  }
  // "facing the setup"
  if (idea && context.ground && phrase.determiner == NounPhrase::kDefinite &&
      head.Value(List::kRole) == "whole")
    return {};
  if (idea || context.standing.aside) return {.type = Referent::kIdea};
  // A word that WordNet has for nothing solid is commentary, once there is something to comment on.
  const bool abstract =
      head.noun && !head.place && !kinds_.IsPhysical(head) && !kinds_.IsProperName(head);
  return {.type =
              abstract && !context.standing.first && !(context.ground && !context.figure.empty())
                  ? Referent::kIdea
                  : Referent::kUnknown};
}

std::string Referents::Bar(const NounPhrase& phrase, int room) {
  const Word& head = phrase.words.back();
  Wishes& wishes = rooms_.at(room).wishes;
  if (rooms_.Bar(phrase)) return "no " + head.singular;
  // "no other furniture"
  if (head.singular == "furniture" || (phrase.other && head.Is(List::kIdea))) {
    wishes.only = true;
    return "nothing else";
  }
  if (head.Is(List::kShell)) {
    wishes.without.push_back(head.Value(List::kShell));
    rooms_.at(room).fabric.openings.erase(head.Value(List::kShell));
    return "no " + head.singular;
  }
  std::vector<Word> modifiers;
  const std::optional<Kind> kind = kinds_.Identify(phrase.words, modifiers);
  if (!kind || !kind->sure)
    return head.Is(List::kIdea) || head.Is(List::kComponent) ? "commentary" : "";
  wishes.without.push_back(kind->category);
  return "no " + kind->category;
}

Members Referents::Chairs(int count, int room) {
  std::vector<Word> modifiers;
  const NounPhrase phrase = {.count = count, .words = {LookUpWord(lexicon_, "chair")}};
  const std::optional<Kind> kind = kinds_.Identify(phrase.words, modifiers);
  return kind ? Introduce(phrase, *kind, {}, room).members : Members();
}

void Referents::Describe(const NounPhrase& qualities, const Members& members) {
  Attributes said;
  ReadAttributes(*lexicon_.english, qualities.words, said);
  said.words.clear();
  discourse_.Describe(members, said);
}

bool Referents::IsAboutRoom(const NounPhrase& qualities) const {
  return !Any(qualities.words, List::kColour) && !Any(qualities.words, List::kMaterial) &&
         !Any(qualities.words, List::kPattern);
}

bool Referents::Suits(const Measure& measure, int individual) const {
  const facts::Size usual = discourse_.KindOf(individual).size;
  const double longest = std::max({measure.width, measure.depth, measure.height, measure.length});
  const bool roomy = std::min(measure.width, measure.depth) > kShortestRoom;
  return !roomy && longest <= kMostOverUsual * std::max({usual.width, usual.height, usual.depth});
}

}  // namespace diorama::expander
