// Reads chunks clause by clause, and decides what each phrase is said of.
#include "services/expander/prompt/prompt.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/words.h"
#include "services/expander/lexicon/place_finder.h"
#include "services/expander/prompt/chunks.h"
#include "services/expander/prompt/discourse.h"
#include "services/expander/prompt/referents.h"
#include "services/expander/prompt/rooms.h"

namespace diorama::expander {
namespace {

// Of a list whose members are all placed by what follows it.
constexpr size_t kLongestList = 16;
// In metres. A wider thing in a list after "a desk with" is more likely the room's.
constexpr double kWidestSetDown = 0.8;
constexpr size_t kMaxIgnoredWords = 200;

bool IsOneOf(const std::string& word, std::initializer_list<absl::string_view> words) {
  return HasName(words, word);
}

Members Flattened(const std::vector<Members>& lists) {
  Members all;
  for (const Members& list : lists) {
    for (const int member : list) {
      if (std::ranges::count(all, member) == 0) all.push_back(member);
    }
  }
  return all;
}

// What has been read of one clause.
struct Clause {
  // Each of the things that follow is related to `host` so: "with", "holds", "flanked by".
  struct Governor {
    std::string how;
    Members host;
    bool each = false;
    std::vector<Members> list;
    bool begun = false;
    bool ended = false;  // Its "and" has come.
  };

  std::vector<Members> list;  // Its own things, not those that came with another.
  std::vector<Members> subject;
  bool has_verb = false;
  bool idle_subject = false;  // Its subject is no thing: "Sunlight falls on a desk."
  // What the next locative is said of.
  std::vector<Members> focus;
  Members figure;  // The last thing that was not a locative's object.
  Members ground;  // The last that was, if it came in there.
  std::optional<Governor> governor;
  std::optional<Governor> outer;  // "holds a monitor with a keyboard, and a lamp"
  std::optional<Locative> open;   // It waits for its object.
  std::optional<Locative> last;
  std::vector<Members> last_focus;
  std::vector<Locative> fronted;  // They wait for what they place.
  std::string shell;              // That it is about: "The walls are blue."
  std::optional<int> room;        // Likewise.
  std::optional<int> owner;       // The room that what follows is in or belongs to.
  std::optional<int> storey;
  bool relative = false;  // It began with "on which".
  bool room_is_subject = false;
  bool hung = false;
  bool each = false;
  bool aside = false;    // What follows is commentary.
  bool purpose = false;  // And brings in no thing at all.
  bool copula = false;   // What follows describes.
  bool negated = false;  // The next verb or locative is.
  enum Bar { kNone, kNo, kWithout } bar = kNone;
};

class Reader {
 public:
  Reader(const Lexicon& lexicon, const std::string& text)
      : text_(text),
        chunks_(SplitChunks(TagWords(lexicon, Tokenize(text)))),
        passages_(chunks_.size()),
        kinds_(lexicon),
        discourse_(kinds_),
        rooms_(lexicon),
        referents_(lexicon, kinds_, discourse_, rooms_) {}

  Prompt Run() && {
    for (at_ = 0; at_ < chunks_.size(); ++at_) {
      Read(chunks_[at_]);
      if (passages_[at_].room == 0) passages_[at_].room = room_;
    }
    return Finish();
  }

 private:
  const Chunk& Ahead(size_t count) const {
    return chunks_[std::min(at_ + count, chunks_.size() - 1)];
  }
  const Chunk& Behind() const { return at_ == 0 ? chunks_.back() : chunks_[at_ - 1]; }
  bool AfterJoint() const { return Behind().type == Chunk::kAnd || Behind().type == Chunk::kComma; }
  Passage& passage() { return passages_[at_]; }

  void Read(const Chunk& chunk) {
    if (chunk.type != Chunk::kNoun && clause_.open && chunk.type != Chunk::kPreposition)
      CloseOpen();
    switch (chunk.type) {
      case Chunk::kNoun:
        return ReadNoun(chunk.noun);
      case Chunk::kVerb:
        return ReadVerb(chunk);
      case Chunk::kPreposition:
        return ReadPreposition(chunk);
      case Chunk::kAdverbial:
        return ReadAdverbial(chunk);
      case Chunk::kMeasure:
        return ReadMeasure(chunk.measure);
      case Chunk::kWith:
        return ReadWith(chunk);
      case Chunk::kWithout:
        clause_.bar = chunk.value == "instead" ? Clause::kNo : Clause::kWithout;
        return;
      case Chunk::kNot:
        clause_.negated = true;
        return;
      case Chunk::kFor:
        clause_.aside = true;
        // "There is room for a bed."
        clause_.purpose = !IsOneOf(Behind().text, {"room", "space"}) || !Ahead(1).noun.IsNew();
        return;
      case Chunk::kComma:
        clause_.aside = clause_.purpose = false;
        [[fallthrough]];
      case Chunk::kAnd:
        if (chunk.value == "but") clause_.bar = Clause::kNone;
        return;
      case Chunk::kRelative:
        return;
      case Chunk::kClause:
      case Chunk::kStop:
        return EndClause(chunk.type == Chunk::kStop);
    }
  }

  void EndClause(bool sentence) {
    // "In the corner:" or "On the desk," may have been cut from what it places.
    std::vector<Locative> fronted;
    if (clause_.list.empty() && !clause_.has_verb && !sentence)
      fronted = std::move(clause_.fronted);
    if (!clause_.relative && !clause_.figure.empty())
      last_figure_ = clause_.ground.empty() ? clause_.figure : clause_.ground;
    if (!clause_.subject.empty()) discourse_.Mention(clause_.subject.back());
    clause_ = {.fronted = std::move(fronted)};
    if (!sentence) return;
    discourse_.EndSentence();
    if (rooms_.is_building()) room_ = 0;
  }

  // A verb such as "face" or "hang" that no object followed.
  void CloseOpen() {
    Locative where = *std::exchange(clause_.open, std::nullopt);
    if (IsOneOf(where.how,
                {"faces", "around", "sides", "under", "above", "near", "next_to", "in_front_of"})) {
      Apply(std::move(where));
    }
  }

  void ReadVerb(const Chunk& verb) {
    Clause& clause = clause_;
    const bool relative = Behind().type == Chunk::kRelative;
    if (relative) {
      const Members& antecedent = clause.ground.empty() ? clause.figure : clause.ground;
      if (!antecedent.empty()) clause.focus = {antecedent};
    } else if (verb.finite) {
      if (!clause.has_verb) clause.subject = clause.list;
      if (!clause.has_verb && clause.list.empty() && !clause.figure.empty())
        clause.subject = {clause.figure};
      if (!clause.has_verb || AfterJoint() || clause.focus.empty()) clause.focus = clause.subject;
      if (!clause.has_verb || AfterJoint()) {
        clause.governor.reset();
        clause.outer.reset();
        clause.ground.clear();
        if (!clause.subject.empty()) clause.figure = clause.subject.back();
        if (clause.subject.size() > 1) discourse_.Mention(Flattened(clause.subject), true);
      }
      clause.has_verb = true;
      clause.aside = clause.purpose = false;
    } else {
      Refocus();
    }
    clause.last.reset();
    clause.copula = false;
    if (!clause.negated && verb.finite) clause.bar = Clause::kNone;
    const bool agent = verb.passive && (Ahead(1).type == Chunk::kWith || Ahead(1).text == "by" ||
                                        (verb.value == "on" && Ahead(1).text == "in"));
    if (agent) ++at_;
    if (clause.negated && IsOneOf(verb.value, {"have", "put", "be", "exist", "hold"}) &&
        Ahead(1).type == Chunk::kNoun) {
      clause.negated = false;
      clause.bar = Clause::kWithout;
    }
    ApplyVerb(verb, agent);
  }

  // Of a participle or a preposition: after a comma it goes back to what the clause is about.
  void Refocus() {
    Clause& clause = clause_;
    if (AfterJoint()) {
      const bool own_verb =
          clause.has_verb && !clause.subject.empty() &&
          (!clause.governor || Behind().type == Chunk::kAnd || clause.governor->how != "with");
      if (own_verb)
        clause.focus = clause.subject;
      else if (clause.governor && Behind().type == Chunk::kComma)
        clause.focus = {clause.figure = clause.governor->host};
      else if (!clause.figure.empty())
        clause.focus = {clause.figure};
      clause.ground.clear();
    } else if (!clause.ground.empty() && Behind().type == Chunk::kNoun) {
      clause.focus = {clause.ground};
    }
  }

  void ApplyVerb(const Chunk& verb, bool agent) {
    Clause& clause = clause_;
    const std::string& how = verb.value;
    const bool transitive = !verb.passive && Ahead(1).type == Chunk::kNoun;
    const Members focus = Flattened(clause.focus);
    if (how == "comment") {
      clause.aside = true;
      return;
    }
    if (how == "exist") {
      clause.focus.clear();
      clause.subject.clear();
      clause.room_is_subject = false;
    } else if (how == "bar") {
      clause.bar = Clause::kWithout;
    } else if (IsOneOf(how, {"be", "make"})) {
      clause.copula = true;
    } else if (how == "have" || how == "put" ||
               (how == "centre" && IsOneOf(Ahead(1).text, {"on", "around"}) && focus.empty())) {
      if (how == "centre") ++at_;
      if (transitive || agent || how == "centre") Govern(how == "put" ? Members() : focus, "with");
    } else if (how == "hold" || how == "contain") {
      if (transitive) Govern(focus, how == "hold" ? "on" : "in");
      if (agent) Open(how == "hold" ? "on" : "in");
    } else if (agent) {
      // "topped with", "flanked by", "lit by"
      const bool relates = IsOneOf(how, {"on", "around", "sides", "faces", "next_to"});
      Govern(focus, relates                                           ? how
                    : how == "along" || how == "stack" || how == "in" ? "on"
                                                                      : "with");
    } else if (how == "hang" || how == "stack" || how == "centre" || how == "lean" ||
               how == "along") {
      ApplyManner(verb, transitive && !focus.empty());
    } else if (!focus.empty() && !verb.passive &&
               IsOneOf(how, {"on", "in", "around", "sides", "faces", "next_to", "anchor"})) {
      if (transitive || how == "faces") Open(how);
    } else if (transitive && !focus.empty() && how != "place") {
      clause.aside = true;
    }
  }

  void ApplyManner(const Chunk& verb, bool transitive) {
    const std::string& how = verb.value;
    const Chunk& next = Ahead(1);
    if (how == "hang") {
      clause_.hung = true;
      if (!clause_.focus.empty()) Apply({});
    } else if (how == "along") {
      if (transitive)
        Open(how);
      else
        Apply({.how = "row"});
    } else if (how == "stack") {
      Apply({.how = "stacked"});
    } else if (how == "lean") {
      if (next.type != Chunk::kPreposition) return;
      ++at_;
      Open("lean");
    } else if (next.type == Chunk::kPreposition && (next.value == "in" || next.value == "on")) {
      ++at_;
      Open(next.value);
      clause_.open->part = "middle";
    } else if (next.type != Chunk::kPreposition && next.type != Chunk::kAdverbial) {
      const bool fronted = !clause_.fronted.empty();
      Locative where = fronted ? clause_.fronted.back() : Locative{.how = "in"};
      where.part = "middle";
      Apply(std::move(where));
    }
  }

  void Govern(const Members& host, const std::string& how) {
    Clause& clause = clause_;
    clause.copula = false;
    clause.last.reset();
    if (host.empty()) {
      if (clause.room) room_ = *(clause.owner = clause.room);
      clause.governor.reset();
      return;
    }
    if (clause.governor && clause.governor->host != host) clause.outer = std::move(clause.governor);
    clause.governor = {how, host, std::exchange(clause.each, false)};
  }

  void ReadWith(const Chunk& chunk) {
    Clause& clause = clause_;
    if (chunk.text == "of") {
      clause.copula = true;
      return;
    }
    clause.aside = clause.purpose = false;
    clause.bar = std::exchange(clause.negated, false) ? Clause::kWithout : Clause::kNone;
    Refocus();
    // "A sunroom full of plants, with a chair"
    const bool of_room = Behind().type == Chunk::kComma && clause.subject.empty() && clause.owner &&
                         Ahead(2).type != Chunk::kAdverbial && Ahead(3).noun.words.empty() &&
                         Ahead(3).noun.pronoun.empty() && Ahead(2).type != Chunk::kPreposition;
    Govern(of_room ? Members() : Flattened(clause.focus), "with");
  }

  void Open(const std::string& how) { clause_.open = Locative{.how = how}; }

  void ReadPreposition(const Chunk& chunk) {
    // "faces toward", "from above"
    if (clause_.open && IsOneOf(chunk.value, {"to", "at", "on", "in", "from", "faces"})) return;
    if (!clause_.open && Behind().type != Chunk::kVerb) Refocus();
    clause_.copula = false;
    if (!clause_.purpose || !IsOneOf(chunk.value, {"to", "from"}))
      clause_.aside = clause_.purpose = clause_.aside && chunk.value == "to";
    Open(chunk.value);
    // ", and on the shelf a vase", ", and in the corner, a lamp"
    const size_t rest = Ahead(2).type == Chunk::kComma && Behind().type == Chunk::kAnd ? 3 : 2;
    if (AfterJoint() && Ahead(1).type == Chunk::kNoun && Ahead(rest).type == Chunk::kNoun &&
        Ahead(rest).noun.IsNew()) {
      clause_ = {.open = clause_.open};
    }
  }

  void ReadAdverbial(const Chunk& chunk) {
    const std::vector<std::string> value = SplitWords(chunk.value);
    if (value.empty()) return;
    if (value[0] == "storey") {
      const int storey = std::atoi(value.back().c_str());
      if (clause_.room && clause_.focus.empty())
        rooms_.at(*clause_.room).storey = storey;
      else
        clause_.storey = storey;
      passage().reading = chunk.text;
      return;
    }
    if (value[0] == "only") {
      rooms_.at(room_).wishes.only = true;
      passage().reading = "nothing else";
      return;
    }
    if (Behind().type != Chunk::kVerb) Refocus();
    if (Behind().type == Chunk::kNoun && !clause_.ground.empty() && !clause_.last_focus.empty())
      clause_.focus = clause_.last_focus;
    clause_.copula = false;
    Locative where = {.how = value[0], .part = value.size() > 1 ? value[1] : ""};
    if (where.how == "overhead") where = {.how = "on", .shell = "ceiling"};
    Apply(std::move(where));
  }

  void ReadMeasure(const Measure& measure) {
    const bool ceiling = Ahead(1).type == Chunk::kNoun && Ahead(1).text.starts_with("ceiling");
    const Members focus = Flattened(clause_.focus);
    passage().reading = "a size";
    if (ceiling || (clause_.shell == "ceiling" && measure.width == 0)) {
      return rooms_.SetSize({.height = std::max(measure.height, measure.length)}, room_);
    }
    const bool of_thing = !focus.empty() && !AfterJoint() && referents_.Suits(measure, focus[0]);
    if (of_thing) {
      if (Ahead(1).type == Chunk::kPreposition && measure.length != 0) return;
      discourse_.Describe(focus, {.size = {measure.width, measure.height, measure.depth},
                                  .length = measure.length});
      passage().members = focus;
    } else if (measure.length != 0) {
      NotUnderstood();
    } else {
      rooms_.SetSize(measure, clause_.room.value_or(room_));
    }
  }

  Referents::Context ContextOf(const NounPhrase& phrase) const {
    const Clause& clause = clause_;
    const Chunk& next = Ahead(1);
    const bool verb = next.type == Chunk::kVerb;
    const bool furnished = next.type == Chunk::kWith || next.type == Chunk::kWithout ||
                           (verb && (IsOneOf(next.value, {"have", "hold", "contain"}) ||
                                     Ahead(2).type == Chunk::kWith));
    const bool placed = (verb && !IsOneOf(next.value, {"comment", "be", "make", ""})) ||
                        next.type == Chunk::kAdverbial ||
                        (next.type == Chunk::kPreposition && next.value != "to") ||
                        !clause.fronted.empty() ||
                        (clause.governor && clause.governor->how != "with");
    const bool described =
        clause.copula && (!clause.focus.empty() || clause.room_is_subject || !clause.shell.empty());
    // "A bar at night" is the room, though a bar is a thing too.
    const bool is_directed = next.type == Chunk::kPreposition && IsOneOf(next.text, {"at", "by"}) &&
                             !phrase.words.empty() && phrase.words.back().place &&
                             rooms_.IsSetting(Ahead(2).noun);
    return {.standing = {.first = discourse_.empty() && !rooms_.named(),
                         .furnished = furnished,
                         .ends = IsOneOf(next.text, {"", ".", ","}) ||
                                 next.type == Chunk::kMeasure || is_directed,
                         .container = clause.open && IsOneOf(clause.open->how, {"in", "to"}),
                         .renames = discourse_.empty() &&
                                    (described || IsOneOf(Behind().text, {"into", "as"})),
                         .aside = clause.aside || described},
            .room = room_,
            .placed = placed && !clause.aside,
            .ground = clause.open.has_value(),
            .purpose = clause.purpose,
            .described = described || (clause.open && clause.open->how == "in" &&
                                       phrase.determiner == NounPhrase::kBare),
            .holder = clause.governor ? clause.governor->host : Members(),
            .figure = Flattened(clause.focus),
            .antecedent = last_figure_};
  }

  // Whether the phrase is one of a list of what there is not.
  bool IsBarred(const NounPhrase& phrase) {
    Clause& clause = clause_;
    // "no plants and a piano", but "without a desk and a chair".
    const bool fresh = phrase.IsNew() && AfterJoint() && !IsOneOf(Behind().text, {"or", "nor"});
    if (fresh && (clause.bar == Clause::kNo || (Behind().type == Chunk::kComma && phrase.count)))
      clause.bar = Clause::kNone;
    if (phrase.determiner == NounPhrase::kNo ||
        (!clause.open && !clause.copula && std::exchange(clause.negated, false))) {
      clause.bar = Clause::kNo;
    }
    // "a plant-free office"
    if (Behind().type == Chunk::kComma && Behind().end == chunks_[at_ - (at_ > 1 ? 2 : 0)].end &&
        phrase.determiner != NounPhrase::kNo)
      clause.bar = Clause::kNone;
    return (clause.bar != Clause::kNone || phrase.count == 0) && !clause.open &&
           !phrase.words.empty();
  }

  void ReadNoun(const NounPhrase& phrase) {
    Clause& clause = clause_;
    if (phrase.only && (rooms_.is_building() || phrase.words.empty() || !phrase.words.back().place))
      rooms_.at(room_).wishes.only = true;
    if (IsBarred(phrase) && !(discourse_.empty() && !rooms_.named() && phrase.words.back().place)) {
      passage().reading = referents_.Bar(phrase, room_);
      if (passage().reading.empty()) NotUnderstood();
      clause.focus.clear();
      clause.figure.clear();
      return;
    }
    if (ReadSeats(phrase) || ReadEach(phrase) || ReadFinish(phrase)) return;
    clause.relative = clause.relative || phrase.pronoun == "which";
    // "two nightstands either side"
    if (!clause.open && Behind().type == Chunk::kNoun && (phrase.each || phrase.all) &&
        !phrase.words.empty() && phrase.words.back().Is(List::kPart))
      Open("on");
    // "Next to the sofa and the armchair is a table."
    const bool fronting = clause.list.empty() && !clause.has_verb && !clause.fronted.empty() &&
                          Behind().type == Chunk::kAnd && !phrase.IsNew();
    if (!clause.open && fronting) Open(clause.fronted.back().how);
    if (!clause.open && ContinuesGround(phrase)) {
      clause.open = Locative{.how = clause.last->how};
      clause.focus = clause.last_focus;
    }
    if (phrase.IsNew() && AfterJoint() && Ahead(1).type != Chunk::kFor) clause.purpose = false;
    const Referent referent = referents_.Resolve(phrase, ContextOf(phrase));
    passage().reading = referent.reading;
    if (referent.fresh || referent.described) passage().members = referent.members;
    passage().introduces = referent.fresh;
    if (referent.type == Referent::kUnknown) {
      if (unknown_.empty() && discourse_.empty()) unknown_ = phrase.words;
      NotUnderstood();
    }
    if (clause.open) return ReadGround(phrase, referent);
    ReadFigure(phrase, referent);
  }

  // "The floor is covered with grey carpet."
  bool ReadFinish(const NounPhrase& phrase) {
    if (clause_.shell.empty() || !clause_.focus.empty() || !clause_.has_verb ||
        phrase.words.empty() || phrase.determiner != NounPhrase::kBare || phrase.count)
      return false;
    if (!phrase.words.back().Is(clause_.shell == "floor" ? List::kFloor : List::kWalls))
      return false;
    passage().reading = rooms_.DescribeShell(clause_.shell, phrase, room_);
    clause_.open.reset();
    clause_.fronted.clear();
    return true;
  }

  // "a table for six"
  bool ReadSeats(const NounPhrase& phrase) {
    const Members table = Flattened(clause_.focus);
    if ((Behind().type != Chunk::kFor && !Behind().text.starts_with("seat")) || !phrase.count ||
        table.empty() || !discourse_.KindOf(table[0]).table)
      return false;
    if (!phrase.words.empty() && phrase.words.back().thing) return false;
    const Members chairs = discourse_.ForEach(referents_.Chairs(*phrase.count, room_), table);
    discourse_.Relate(chairs, {.how = "with", .ground = table, .passage = static_cast<int>(at_)});
    passage().members = chairs;
    passage().introduces = true;
    return true;
  }

  // "three desks, each with a lamp"
  bool ReadEach(const NounPhrase& phrase) {
    // "a sofa and two chairs, all facing the TV"
    if (phrase.all && phrase.words.empty() && !clause_.open && clause_.list.size() > 1 &&
        AfterJoint()) {
      clause_.focus = clause_.list;
      clause_.ground.clear();
      return true;
    }
    if (!phrase.each || !phrase.words.empty() || phrase.partitive || clause_.open) return false;
    const bool trailing = Behind().type == Chunk::kNoun || Behind().type == Chunk::kAdverbial;
    clause_.each = !trailing || Ahead(1).type == Chunk::kWith || Ahead(1).type == Chunk::kVerb;
    if (!clause_.each || (clause_.room && clause_.focus.empty())) return true;
    const Members several = clause_.figure.size() > 1 ? clause_.figure : discourse_.Several();
    if (several.empty()) return true;
    if (clause_.list.empty()) clause_.list = {several};
    clause_.focus = {clause_.figure = several};
    clause_.ground.clear();
    return true;
  }

  // "beside the bed and the desk", but "a lamp by the bed and a desk".
  bool ContinuesGround(const NounPhrase& phrase) const {
    const Clause& clause = clause_;
    if (!clause.last || !AfterJoint() || phrase.words.empty()) return false;
    const Chunk::Type next = Ahead(1).type;
    if (clause.last->how == "between")
      return clause.last->ground.size() < 2 && Behind().type == Chunk::kAnd;
    if (next == Chunk::kVerb || next == Chunk::kPreposition || next == Chunk::kAdverbial)
      return false;
    if (phrase.determiner == NounPhrase::kDefinite || phrase.each)
      return Behind().type == Chunk::kAnd;
    if (clause.ground.empty()) return false;
    if (!clause.subject.empty() && !clause.governor) return true;
    return phrase.determiner == NounPhrase::kBare && !phrase.count && !phrase.plural &&
           Behind().type == Chunk::kAnd;
  }

  void ReadGround(const NounPhrase& phrase, const Referent& referent) {
    Clause& clause = clause_;
    Locative where = *std::exchange(clause.open, std::nullopt);
    if (referent.type == Referent::kQualities) return Describe(phrase);
    if (referent.storey) {
      if (clause.room)
        rooms_.at(*clause.room).storey = referent.storey;
      else
        clause.storey = referent.storey;
      return;
    }
    if (referent.type == Referent::kRoom && referent.part.empty())
      return ReadRoomGround(referent.room, where);
    if (referent.type == Referent::kIdea || referent.type == Referent::kUnknown) return;
    if (referent.type == Referent::kRoom) where.shell = "room";
    if (referent.type == Referent::kShell) where.shell = referent.shell;
    where.ground = referent.members;
    where.wall = referent.wall;
    if (!referent.part.empty()) where.part = referent.part;
    where.each = phrase.each || phrase.all || (referent.plural && !referent.part.empty());
    where.both = !phrase.each && (where.part != "corner" || phrase.count == 2);
    where.plural = referent.plural && referent.part.empty();
    where.own = phrase.determiner == NounPhrase::kPossessive;
    where.pronoun = !phrase.pronoun.empty() || where.own;
    if (where.part == "opposite") where = {.how = "across_from", .ground = where.ground};
    if (phrase.pronoun == "each other")
      where.how = where.how == "faces" || where.how == "across_from" ? "face_to_face"
                  : where.how == "on"                                ? "stacked"
                                                                     : "together";
    if (referent.part == "row" || referent.part == "stacked") where = {.how = referent.part};
    if (clause.focus.empty() && (clause.idle_subject || clause.bar != Clause::kNone) &&
        clause.has_verb) {
      if (referent.fresh) ReadFigure(phrase, referent);
      return;
    }
    where.for_each = !where.ground.empty() && (referent.part.empty() ? phrase.each : referent.each);
    for (Members& figure : clause.focus) {
      // "six plates, one in front of each chair"
      const Members& group = discourse_.GroupOf(figure[0]).members;
      if (where.for_each && figure.size() < group.size() && group.size() % where.ground.size() == 0)
        figure = group;
      if (!where.for_each || discourse_.IsPlaced(figure[0])) continue;
      const Members all = discourse_.ForEach(figure, where.ground);
      if (clause.figure == figure) clause.figure = all;
      figure = all;
    }
    // "Each bowl is next to a spoon."
    if (clause.each && referent.fresh && referent.part.empty() &&
        !IsOneOf(where.how, {"faces", "around"}) && !clause.focus.empty()) {
      where.ground = discourse_.ForEach(where.ground, clause.focus[0]);
    }
    if (referent.opposite && !referent.plural) Apply({.how = "across_from"});
    Apply(std::move(where));
    discourse_.Mention(referent.members, !clause.focus.empty());
    // What follows "on a rug" is still said of what stands there, unless it says where in the room.
    const bool rug = referent.fresh && discourse_.KindOf(referent.members[0]).IsFlat() &&
                     Ahead(1).value != "in" && Ahead(1).value != "at";
    clause.ground = referent.fresh && !rug && !clause.focus.empty() ? referent.members : Members();
  }

  void ReadRoomGround(int room, const Locative& where) {
    Clause& clause = clause_;
    const bool beside = IsOneOf(
        where.how, {"next_to", "near", "to", "from", "across_from", "behind", "between", "faces"});
    if (beside && clause.room && *clause.room != room && clause.focus.empty()) {
      rooms_.at(room).adjoins.push_back(*std::exchange(clause.room, room));
    } else if (where.how == "across" || (where.how == "across_from" && room == room_)) {
      Apply({.how = "across_from"});
    } else if (where.how == "anchor" || where.part == "middle") {
      Apply({.how = "in", .part = "middle", .shell = "room"});
    } else if (clause.focus.empty()) {
      clause.room = clause.owner = room_ = room;
    } else if (!beside) {
      // "a piano in the living room"
      discourse_.Move(Flattened(clause.focus), room);
      if (clause.governor) discourse_.Move(clause.governor->host, room);
    }
  }

  // Says `where` of the focus, or keeps it for what is still to come.
  void Apply(Locative where) {
    Clause& clause = clause_;
    where.passage = static_cast<int>(at_);
    // A picture hangs over a sofa by the wall, and the sofa does not.
    where.hung = clause.hung && (clause.focus.empty() || clause.focus[0] != clause.ground);
    if (std::exchange(clause.negated, false)) {
      if (!IsOneOf(where.how, {"next_to", "near", "lean", "against", "in_front_of"}))
        return NotUnderstood("not");
      where.how = "far_from";
    }
    if (clause.focus.empty()) {
      if (clause.bar == Clause::kNone && clause.fronted.size() < kLongestList)
        clause.fronted.push_back(std::move(where));
      return;
    }
    const Members holder = clause.governor ? clause.governor->host : Members();
    std::vector<Members> figures = FiguresOf(where);
    clause.last_focus = figures;
    const bool among_themselves =
        IsOneOf(where.how, {"", "together", "face_to_face", "row", "stacked"});
    if (!among_themselves) discourse_.Anchor(Flattened(figures), where, holder);
    if (IsOneOf(where.how, {"together", "face_to_face", "row"}) || where.part == "side")
      figures = {Flattened(figures)};
    for (const Members& figure : figures) {
      const Members all = discourse_.Relate(figure, where, holder);
      std::ranges::replace(clause.focus, figure, all);
      if (clause.figure == figure) clause.figure = all;
    }
    if (!where.how.empty()) clause.last = std::move(where);
  }

  // A locative may be said of more than the last thing, or of that which it came with.
  std::vector<Members> FiguresOf(const Locative& where) const {
    const Clause& clause = clause_;
    const bool latest = clause.focus.size() == 1 && clause.focus[0] == clause.figure &&
                        clause.subject != clause.focus;
    if (!latest || where.how.empty()) return clause.focus;
    const int first = clause.figure[0];
    const bool governed = clause.governor && !clause.governor->list.empty() &&
                          clause.governor->list.back() == clause.figure;
    // "a desk with a lamp by the window"
    const bool to_room = (!where.shell.empty() && !where.hung && where.shell != "floor" &&
                          where.shell != "ceiling" && where.how != "on") ||
                         (where.how == "under" && !where.ground.empty());
    if (governed && to_room &&
        (discourse_.IsSmall(first) || (discourse_.KindOf(first).seat && where.how != "faces" &&
                                       discourse_.KindOf(clause.governor->host[0]).table)) &&
        !discourse_.IsPlaced(first) && !discourse_.IsPlaced(clause.governor->host[0])) {
      return {clause.governor->host};
    }
    const std::vector<Members>& list = governed ? clause.governor->list : clause.list;
    const bool mutual =
        IsOneOf(where.how, {"together", "face_to_face"}) && clause.figure.size() == 1;
    const bool rests = IsOneOf(where.how, {"on", "in"}) && where.shell.empty() &&
                       IsOneOf(where.part, {"", "top", "inside"});
    const bool shared = governed && where.ground.empty() && where.shell.empty() && !where.pronoun &&
                        where.part.empty();
    std::vector<Members> figures = clause.focus;
    for (size_t back = 2; back <= std::min(list.size(), kLongestList); ++back) {
      const Members& earlier = list[list.size() - back];
      const bool small = discourse_.IsSmall(earlier[0]) || discourse_.KindOf(earlier[0]).guessed;
      if (governed && clause.governor->how != "with" && !mutual) break;
      const bool joins = mutual ? back == 2
                                : (rests || shared) && small && !discourse_.IsPlaced(earlier[0]) &&
                                      (governed || !where.ground.empty());
      if (!joins || earlier == where.ground) break;
      figures.insert(figures.begin(), earlier);
    }
    return figures;
  }

  // "is red", "made of oak", ", small and messy"
  void Describe(const NounPhrase& phrase) {
    const Clause& clause = clause_;
    const Members focus = Flattened(clause.focus);
    const bool of_things =
        !focus.empty() && (!AfterJoint() || clause.copula || !referents_.IsAboutRoom(phrase));
    if (of_things) {
      referents_.Describe(phrase, focus);
      passage().members = focus;
    } else if (!clause.shell.empty()) {
      passage().reading = rooms_.DescribeShell(clause.shell, phrase, room_);
    } else if (const auto reading = rooms_.Qualify(phrase.words, clause.room.value_or(room_))) {
      passage().reading = *reading;
    } else if (!clause.copula && !clause.aside) {
      if (unknown_.empty()) unknown_ = phrase.words;
      NotUnderstood();
    }
  }

  void ReadFigure(const NounPhrase& phrase, const Referent& referent) {
    Clause& clause = clause_;
    const Chunk& next = Ahead(1);
    const bool solid = referent.type != Referent::kQualities && referent.type != Referent::kIdea &&
                       referent.type != Referent::kUnknown;
    if (!solid && !clause.has_verb && clause.list.empty() && !clause.aside)
      clause.idle_subject = next.type == Chunk::kVerb && next.value != "be";
    if (referent.type == Referent::kQualities) return Describe(phrase);
    if (referent.type == Referent::kComponent) {
      clause.governor->begun = true;
      return;
    }
    const bool has =
        next.type == Chunk::kWith ||
        (next.type == Chunk::kVerb && (IsOneOf(next.value, {"have", "hold", "contain"}) ||
                                       Ahead(2).text == "by" || Ahead(2).type == Chunk::kWith));
    if (referent.type == Referent::kThings && !referent.members.empty() && referent.part.empty()) {
      return ReadThings(phrase, referent);
    }
    if (referent.type == Referent::kThings && has && !referent.members.empty())
      return ReadThings(phrase, {.members = referent.members});
    // "its surface holding a tray"
    if (referent.type == Referent::kThings && has && IsOneOf(referent.part, {"top", "inside"}) &&
        (!clause.subject.empty() || !clause.figure.empty())) {
      clause.focus = clause.subject.empty() ? std::vector<Members>{clause.figure} : clause.subject;
      clause.ground.clear();
      return;
    }
    if (referent.type == Referent::kRoom && referent.part.empty())
      return ReadRoom(phrase, referent);
    if (referent.type == Referent::kIdea || referent.type == Referent::kUnknown) {
      if (!clause.aside && !clause.copula && referent.type == Referent::kUnknown)
        clause.focus.clear();
      return;
    }
    if (clause.copula || clause.aside) return;
    clause.focus.clear();
    clause.figure.clear();
    clause.ground.clear();
    clause.governor.reset();
    clause.shell = referent.shell;
    // "The left wall has a painting", "One corner holds a desk"
    if (has && next.type == Chunk::kVerb && !clause.has_verb) {
      clause.fronted.push_back(
          {.how = IsOneOf(referent.shell, {"door", "window"}) ? "next_to" : "on",
           .part = referent.part,
           .shell = referent.type == Referent::kRoom ? "room" : referent.shell,
           .wall = referent.wall,
           .passage = static_cast<int>(at_)});
    }
  }

  void ReadRoom(const NounPhrase& phrase, const Referent& referent) {
    Clause& clause = clause_;
    if (clause.aside) return;
    passage().room = referent.room;
    Prompt& room = rooms_.at(referent.room);
    if (referent.fresh_room && referent.room != 0) {
      if (clause.storey) room.storey = clause.storey;
      // "bedrooms, each with a bathroom", "a kitchen with a pantry"
      const bool own =
          clause.owner && (*clause.owner != 0 || !rooms_.is_building()) && !AfterJoint();
      const bool each = clause.each || (Ahead(1).noun.each && Ahead(1).noun.words.empty() &&
                                        Ahead(2).type != Chunk::kWith);
      if (own && (each || rooms_.at(*clause.owner).count == 1))
        room.per = clause.owner;
      else if (own)
        room.adjoins.push_back(*clause.owner);
    }
    if (referent.room == room_ && !referent.fresh_room && !clause.list.empty()) return;
    if (rooms_.is_building() && AfterJoint()) room_ = 0;
    if (phrase.determiner == NounPhrase::kDefinite && !clause.has_verb) room_ = referent.room;
    clause = {.has_verb = clause.has_verb,
              .fronted = std::move(clause.fronted),
              .room = referent.room,
              .owner = clause.owner,
              .storey = clause.storey,
              .room_is_subject = true};
  }

  void ReadThings(const NounPhrase& phrase, const Referent& referent) {
    Clause& clause = clause_;
    Members things = referent.members;
    // "creating a reading nook for the armchair", "The centrepiece is a table"
    if (!referent.fresh && (clause.aside || (clause.copula && !clause.focus.empty()))) return;
    if (referent.fresh && clause.aside && !clause.focus.empty() && !clause.governor)
      Govern(Flattened(clause.focus), "with");
    clause.aside = clause.copula = false;
    clause.hung = clause.hung && clause.list.empty() && clause.focus.empty();
    clause.each = clause.each || phrase.each;
    clause.last.reset();
    clause.ground.clear();
    clause.shell.clear();
    if (!IsGoverned(things)) {
      clause.governor = std::exchange(clause.outer, std::nullopt);
      if (!IsGoverned(things)) clause.governor.reset();
    }
    if (clause.governor) {
      Clause::Governor& governor = *clause.governor;
      const bool each =
          governor.each || (Ahead(1).noun.each && Ahead(1).noun.words.empty() &&
                            !Ahead(1).noun.partitive && Ahead(2).type != Chunk::kWith);
      if (each && referent.fresh) things = discourse_.ForEach(things, governor.host);
      const bool weak = IsOneOf(governor.how, {"with", "on", "in", "next_to"});
      if (referent.fresh || governor.how != "with") {
        things = discourse_.Relate(things, {.how = governor.how,
                                            .ground = governor.host,
                                            .weak = weak,
                                            .passage = static_cast<int>(at_)});
      }
      governor.ended = governor.begun && Behind().type == Chunk::kAnd;
      governor.list.push_back(things);
      governor.begun = true;
    } else {
      for (Locative& where : clause.fronted) {
        discourse_.Anchor(things, where);
        where.hung = where.hung || clause.hung;
        if (where.for_each && referent.fresh) things = discourse_.ForEach(things, where.ground);
        things = discourse_.Relate(things, where);
      }
      clause.list.push_back(things);
    }
    if (clause.hung) discourse_.Relate(things, {.hung = true});
    discourse_.Mention(things);
    // "a washer and dryer" are placed as one.
    const bool twinned =
        Behind().type == Chunk::kAnd && referent.fresh && phrase.determiner == NounPhrase::kBare &&
        !phrase.count && !phrase.plural && clause.focus.size() == 1 && at_ > 1 &&
        chunks_[at_ - 2].noun.determiner == NounPhrase::kIndefinite &&
        !discourse_.IsPlaced(clause.focus[0][0]) && !discourse_.KindOf(things[0]).seat;
    if (!twinned) clause.focus.clear();
    clause.focus.push_back(things);
    if (twinned) discourse_.Mention(Flattened(clause.focus), true);
    clause.figure = std::move(things);
  }

  // Whether the list after "with" or "holds" goes on to these.
  bool IsGoverned(const Members& things) const {
    if (!clause_.governor) return false;
    const Clause::Governor& governor = *clause_.governor;
    if (!governor.begun) return true;
    const Kind& kind = discourse_.KindOf(things[0]);
    const Kind& host = discourse_.KindOf(governor.host[0]);
    const bool small = discourse_.IsSmall(things[0]) || kind.guessed;
    const bool was_small = !governor.list.empty() && discourse_.IsSmall(governor.list.back()[0]);
    const bool comma = Behind().type == Chunk::kComma;
    const bool comma_and = !comma && at_ > 1 && chunks_[at_ - 2].type == Chunk::kComma;
    if (clause_.outer && discourse_.IsSmall(governor.host[0]) && !small) return false;
    if (clause_.has_verb && std::ranges::count(clause_.subject, governor.host) > 0) return true;
    // A list of two has no comma.
    if ((comma_and && governor.list.size() < 2) || ((comma || comma_and) && governor.ended))
      return false;
    const bool bare = !chunks_[at_].noun.IsNew() && Ahead(1).type != Chunk::kPreposition;
    if (governor.how != "with") return (small && was_small) || (!comma && (!was_small || bare));
    if (kind.seat && host.table) return !comma;
    // "with a nightstand on one side and a lamp on the other"
    const bool parallel = Ahead(1).type == Chunk::kAdverbial || Ahead(2).noun.other ||
                          !Ahead(2).noun.pronoun.empty() ||
                          Ahead(2).noun.determiner == NounPhrase::kPossessive;
    const bool set_down =
        small && kind.size.width < kWidestSetDown && (was_small || (host.table && !comma));
    return set_down || (parallel && !comma && !comma_and);
  }

  void NotUnderstood(const std::string& word = "") {
    passage().understood = false;
    std::vector<std::string>& ignored = rooms_.at(room_).ignored_words;
    if (ignored.size() >= kMaxIgnoredWords) return;
    const Chunk& chunk = chunks_[at_];
    if (!word.empty() || chunk.noun.words.empty())
      return AddName(ignored, word.empty() ? chunk.text : word);
    for (const Word& one : chunk.noun.words) {
      if (!one.closed) AddName(ignored, one.text);
    }
  }

  // Joins each chunk that says nothing by itself to the next that does.
  void WritePassages(const std::shared_ptr<const Description>& said) {
    for (size_t i = 0; i < said->links.size(); ++i) {
      const Placing& link = said->links[i];
      if (link.passage >= 0) passages_[link.passage].links.push_back(static_cast<int>(i));
    }
    const std::vector<size_t> offsets = CodePointOffsets(text_);
    std::optional<int> start;
    for (size_t i = 0; i < chunks_.size(); ++i) {
      const Chunk& chunk = chunks_[i];
      Passage& one = passages_[i];
      const bool mark = chunk.type >= Chunk::kAnd && chunk.type != Chunk::kRelative;
      const bool speaks =
          !one.understood || !one.reading.empty() || !one.members.empty() || !one.links.empty();
      const bool ends_aside = i + 1 < chunks_.size() && chunks_[i + 1].type >= Chunk::kAnd;
      if (mark && !speaks) continue;
      if (!start) start = chunk.start;
      if (!speaks && !ends_aside) continue;
      one.start = *std::exchange(start, std::nullopt);
      one.end = chunk.end;
      one.text = text_.substr(offsets[one.start], offsets[one.end] - offsets[one.start]);
      if (!one.members.empty())
        one.room = said->groups[said->individuals[one.members[0]].group].room;
      if (!one.links.empty())
        one.room = said->groups[said->individuals[said->links[one.links[0]].subject].group].room;
      rooms_.at(one.room).description = said;
      rooms_.at(one.room).passages.push_back(std::move(one));
    }
  }

  Prompt Finish() {
    const auto said = std::make_shared<const Description>(std::move(discourse_).Finish());
    for (size_t i = 0; i < said->groups.size(); ++i) {
      const Group& group = said->groups[i];
      rooms_.at(group.room)
          .wishes.with.push_back(
              {group.kind.category, group.vague ? 0 : group.count, "", said, static_cast<int>(i)});
    }
    for (size_t place = 0; place < rooms_.size(); ++place) {
      // What is counted for each of another comes after that.
      std::ranges::stable_partition(
          rooms_.at(static_cast<int>(place)).wishes.with,
          [&](const Wishes::Wanted& wanted) { return said->groups[wanted.group].per < 0; });
    }
    WritePassages(said);
    // A bare word is meant for a place, and is refused as one.
    const NounPhrase& first = chunks_.front().noun;
    bool bare = chunks_.size() == 2 && first.determiner != NounPhrase::kIndefinite && !first.count;
    const bool names_thing =
        std::ranges::any_of(said->groups, [](const Group& group) { return group.kind.sure; });
    if (!rooms_.named() && !said->groups.empty() && rooms_.IsOutdoors(first)) {
      bare = bare || !names_thing;
      if (!bare) rooms_.BringIndoors();
    }
    if (!rooms_.named() && !bare && !said->groups.empty() && !first.words.empty() &&
        !passages_.front().understood)
      rooms_.Respell(first);
    if (!rooms_.named() && (said->groups.empty() || bare)) {
      Prompt prompt;
      for (const Word& word : bare ? first.words : unknown_) {
        for (std::string& part : SplitWords(word.text))
          prompt.place_words.push_back(std::move(part));
      }
      return prompt;
    }
    return std::move(rooms_).Finish();
  }

  const std::string& text_;
  const std::vector<Chunk> chunks_;
  std::vector<Passage> passages_;  // One for each chunk.
  Kinds kinds_;
  Discourse discourse_;
  Rooms rooms_;
  Referents referents_;
  size_t at_ = 0;
  Clause clause_;
  int room_ = 0;
  Members last_figure_;        // Of the clause before.
  std::vector<Word> unknown_;  // The first phrase that was not understood.
};

// A name may hold what would else be grammar: "hall of fame", "lean to", "the butcher's".
std::optional<Prompt> ReadAsName(const std::string& text, const Lexicon& lexicon) {
  constexpr size_t kLongestName = 60;  // In bytes.
  if (text.size() > kLongestName) return std::nullopt;
  std::vector<std::string> words;
  const std::vector<Token> tokens = Tokenize(text);
  for (const Token& token : tokens) words.push_back(token.text);
  if (!words.empty() && IsOneOf(words[0], {"a", "an", "the"})) words.erase(words.begin());
  const std::string name = absl::StrJoin(words, " ");
  const bool owner =
      name.ends_with("'s") && std::ranges::none_of(words, [&](const std::string& word) {
        return LookUpWord(lexicon, word).closed;
      });
  if (words.empty() || (!owner && !IsPlace(lexicon, name))) return std::nullopt;
  const int end = static_cast<int>(CodePointOffsets(text).size()) - 1;
  return Prompt{.place_words = std::move(words),
                .passages = {{.end = end, .text = text, .reading = name}},
                .count = 1};
}

}  // namespace

Prompt ParsePrompt(const std::string& text, const Lexicon& lexicon) {
  if (std::optional<Prompt> name = ReadAsName(text, lexicon)) return *std::move(name);
  return Reader(lexicon, text).Run();
}

}  // namespace diorama::expander
