#include "services/mediator/sentences/relations.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "common/words.h"
#include "services/mediator/sentences/conditions.h"
#include "services/mediator/sentences/english.h"
#include "services/mediator/sentences/pattern.h"

namespace diorama::sentences {
namespace {

using Result = std::optional<Formula>;
using Quantity = Referent::Quantity;

constexpr size_t kLongestProperty = 3;  // Words.
constexpr char kPrepositions[] = "of|to|with|by|about|for|from|at|on|in|over|into|onto|against";

// A predicate without its helping words.
struct Verb {
  std::string word;  // "be" and "have" for all their forms.
  Words rest;
  Words phrase;  // From the verb on.
  bool negated = false;
};

Verb ReadVerb(Words words) {
  Verb verb;
  const auto skip = [&](const char* helpers) {
    for (; words.size() > 1; words.remove_prefix(1)) {
      const std::string& word = words[0].word;
      if (word == "no" && words[1].word == "longer" && words.size() > 2) {
        words.remove_prefix(1);
      } else {
        const bool is_adverb = IsOneOf(
            word, "not|never|neither|still|now|already|also|first|yet|either|both|all|secretly");
        if (!IsOneOf(word, helpers) && !is_adverb) return;
        if (IsOneOf(word, "all|both") && IsOneOf(words[1].word, "the|of")) return;
      }
      verb.negated ^= IsOneOf(word, "no|not|never|neither|cannot") || word.ends_with("n't");
    }
  };
  if (Match(words, "needs|need|has|have to *")) words.remove_prefix(2);
  skip("must|mustn't|should|does|do|did|doesn't|don't|didn't|can|cannot|can't|will|won't");
  verb.phrase = words;
  verb.word = words[0].word;
  const bool is_being =
      IsOneOf(verb.word, "is|are|am|be|was|were|isn't|aren't|becomes|become|remains|stays");
  const bool is_having = IsOneOf(verb.word, "has|have|hasn't|haven't");
  verb.negated ^= verb.word.ends_with("n't");
  words.remove_prefix(1);
  if (is_being || is_having) {
    verb.word = is_being ? "be" : "have";
    skip(is_having ? "got" : "");
  }
  verb.rest = words;
  if (words.size() > 1 && ((is_being && IsOneOf(words[0].word, "carrying|holding|wearing")) ||
                           (is_having && IsOneOf(words[0].word, "been|learnt|learned|heard")))) {
    const std::string& word = words[0].word;
    verb.word = word == "been" ? "been" : word == "wearing" ? "wear" : is_being ? "have" : "know";
    verb.rest = words.subspan(1);
  }
  return verb;
}

class ClauseReader {
 public:
  ClauseReader(Words subject_words, Referent subject, const Scope& scope, Mood mood, Story& story)
      : subject_words_(subject_words),
        subject_(std::move(subject)),
        scope_(scope),
        mood_(mood),
        story_(story) {}

  Result Read(const Verb& verb) {
    const auto is = [&](const char* choices) { return IsOneOf(WithoutS(verb.word), choices); };
    const Words rest = verb.rest;
    if (verb.word == "been" && Match(rest, "in|to|inside *"))
      return Event(story_.Keep(Joined(WordsAt("enter", rest[0]), rest.subspan(1))));
    if (rest.empty()) {
      if (is("die")) return Property("dead");
      if (is("be|have")) return Unreadable(verb.phrase);
      return IsAction(verb.word) ? Event(verb.phrase) : Intransitive(verb.word);
    }
    if (is("be|been")) return Being(rest);
    if (is("have") && !FindReferent(rest, scope_, story_) &&
        !IsOneOf(rest[0].word, "the|a|an|some"))
      return IsAction(rest[0].word) ? Event(rest) : Participle(rest);
    if (is("have|carry|hold|possess|own|need|get|gain|receive")) return Holding("has", rest);
    if (is("wear")) return Holding("wears", rest);
    if (is("know|learn")) return Knowing(rest);
    if (is("want|wish|desire")) return Wanting(rest, verb.phrase);
    if (is("see"))
      return Relating(rest,
                      [&](const Referent& thing) { return Beside(thing.term, subject_.term); });
    if (is("lose") && mood_ == Mood::kMaking)
      return Relating(rest, [](const Referent& thing) { return Fact(kNowhere, {thing.term}); });
    if (is("contain|support"))
      return Relating(rest, [&](const Referent& thing) {
        return Within(thing, is("support"), subject_, rest);
      });
    if (is("unlock|fit") && !Is(subject_, kPerson)) return Binary("unlocks", rest);
    if (is("adjoin")) return Binary("nodoor", rest);
    if (const Parts parts = Match(rest, "to|into *"); parts && is("lead|connect"))
      return Leading(parts[0], "");
    if (const Parts parts = Match(rest, "to|into|in|at? *");
        is("reach|arrive") || (is("go|move|return") && mood_ == Mood::kMaking))
      return Placed(parts[0], false);
    if (IsAction(verb.word) && Is(subject_, kPerson)) return Event(verb.phrase);
    return OwnRelation(WithoutS(verb.word), rest, verb.phrase);
  }

 private:
  bool Is(const Referent& referent, const char* kind) const {
    return story_.IsKindOf(referent.kind, kind);
  }

  // Whether it is or may be one.
  bool MayBe(const Referent& referent, const char* kind) const {
    return Is(referent, kind) ||
           (IsVariable(referent.term) && story_.IsKindOf(kind, referent.kind));
  }

  Result Fail(Words at, std::string message) {
    story_.faults.Fail(at, std::move(message));
    return std::nullopt;
  }

  Result Unreadable(Words at) {
    return Fail(at, "cannot tell what " + Shown(at) + " says of " + Shown(subject_words_) +
                        "; write a clause such as \"the door is open\", \"the key is in the "
                        "chest\" or \"Martha has the key\"");
  }

  Result Relating(Words words, const std::function<Result(const Referent&)>& relate) {
    const std::optional<Referent> object = FindReferent(words, scope_, story_, "?other");
    if (!object) {
      FailUnknown(words, story_);
      return std::nullopt;
    }
    Result fact = relate(*object);
    return fact ? Quantified(*object, *std::move(fact)) : fact;
  }

  Result Binary(const std::string& predicate, Words words) {
    return Relating(words, [&](const Referent& object) {
      return Fact(predicate, {subject_.term, object.term});
    });
  }

  Formula Property(const std::string& words) {
    const Adjective adjective = story_.AdjectiveFor(words);
    Formula fact = Fact(adjective.predicate, {subject_.term});
    return adjective.positive ? fact : Not(std::move(fact));
  }

  Formula Intransitive(const std::string& word) {
    const std::string verb = WithoutS(word);
    return Fact(story_.PredicateFor(ThirdPerson(verb), 1, verb), {subject_.term});
  }

  bool IsAction(const std::string& word) const {
    return mood_ == Mood::kAsking &&
           std::ranges::any_of(story_.verbs,
                               [&](const std::string& verb) { return IsFormOf(word, verb); });
  }

  // That an action has been taken.
  Result Event(Words phrase) {
    const Words subject =
        subject_.term == scope_.actor ? story_.Keep(WordsAt("someone", phrase[0])) : subject_words_;
    const std::string key = KeyOf(subject) + " " + KeyOf(phrase);
    for (const sentences::Event& event : story_.events) {
      if (KeyOf(event.subject) + " " + KeyOf(event.phrase) == key) return Fact(event.flag);
    }
    story_.events.push_back({subject, phrase, story_.AddFlag(key)});
    return Fact(story_.events.back().flag);
  }

  // "has found the key" asks whether the key is found.
  Result Participle(Words words) {
    if (words.size() == 1)
      return IsOneOf(words[0].word, "died") ? Property("dead") : Property(words[0].word);
    if (!FindReferent(words.subspan(1), scope_, story_)) return Holding("has", words);
    if (IsOneOf(words[0].word, "reached|found|taken|stolen"))
      return words[0].word == "reached" ? Placed(words.subspan(1), false)
                                        : Holding("has", words.subspan(1));
    const Adjective adjective = story_.AdjectiveFor(words[0].word);
    return Relating(words.subspan(1), [&](const Referent& object) {
      Formula fact = Fact(adjective.predicate, {object.term});
      return adjective.positive ? fact : Not(std::move(fact));
    });
  }

  // An author who asks whether a character has or knows something lets them be given or told it.
  void NoteInterest(const Referent& object) {
    if (mood_ != Mood::kAsking || scope_.library || subject_.term == kWho) return;
    for (const std::string& person : CandidatesOf(subject_, story_)) {
      if (person == story_.player) continue;
      for (const std::string& thing : CandidatesOf(object, story_))
        story_.interests.emplace(person, thing);
    }
  }

  Result Holding(const std::string& predicate, Words words) {
    return Relating(words, [&](const Referent& thing) -> Result {
      if (Is(thing, kTopic) && MayBe(subject_, kPerson)) return Knowing(words);
      if (!MayBe(subject_, kPerson))
        return Within(thing, Is(subject_, kSupporter), subject_, subject_words_);
      if (!MayBe(thing, kThing) || Is(thing, kPerson) || Is(thing, kDoor))
        return Fail(words, Shown(words) + " is " + WithArticle(thing.kind) +
                               ", which nobody can have; name a thing");
      NoteInterest(thing);
      if (predicate == "wears" && !IsVariable(thing.term))
        story_.At(thing.term).properties.try_emplace("wearable", true);
      return Fact(predicate, {subject_.term, thing.term});
    });
  }

  Result Knowing(Words words) {
    if (!MayBe(subject_, kPerson))
      return Fail(subject_words_,
                  Shown(subject_words_) +
                      " is no person, and knows nothing; write \"reveals\", or make it a person");
    const std::optional<Referent> topic = FindKnown(words, scope_, story_, "?other");
    if (!topic) return std::nullopt;
    NoteInterest(*topic);
    return Quantified(*topic, Fact("knows", {subject_.term, topic->term}));
  }

  // What follows "wants", as a clause.
  std::vector<Token> WantedClause(Words words) {
    if (Match(words, "that *")) return Joined(words.subspan(1), {});
    if (Match(words, "to *"))
      return Joined(subject_words_, WordsAt("must", words[0]), words.subspan(1));
    if (const auto thing = FindReferent(words, scope_, story_))
      return Joined(subject_words_, WordsAt(Is(*thing, kTopic) ? "knows" : "has", words[0]), words);
    if (const Parts parts = Match(words, "* =not? to *");
        parts && FindReferent(parts[0], scope_, story_))
      return Joined(parts[0], WordsAt(parts[1].empty() ? "must" : "must not", words[0]), parts[2]);
    for (size_t size = words.size() - 1; size > 0; --size) {
      if (FindReferent(words.first(size), scope_, story_))
        return Joined(words.first(size), WordsAt("is", words[0]), words.subspan(size));
    }
    return Joined(subject_words_, WordsAt("has", words[0]), words);
  }

  Result Wanting(Words words, Words whole) {
    if (!MayBe(subject_, kPerson) || std::ranges::any_of(words, [](const Token& one) {
          return IsOneOf(one.word, "want|wants|wish|wishes|desire|desires");
        }))
      return Fail(whole,
                  "only a person can want something, and not another want; write \"Martha wants "
                  "the letter\"");
    const auto wanted = ReadChanges(story_.Keep(WantedClause(words)), scope_, story_);
    if (!wanted) return std::nullopt;
    std::vector<Formula> intentions;
    for (const Change& change : *wanted) {
      if (!change.variables.empty() || change.fact.predicate.starts_with('%'))
        return Fail(words,
                    "a want names one thing and what is to be so of it; write \"wants the "
                    "letter\", \"wants to be in the Study\" or \"wants the door to be open\"");
      const Atom intention = Intention(subject_.term, change);
      intentions.push_back(Fact(intention.predicate, intention.arguments));
      for (const std::string& person : CandidatesOf(subject_, story_)) {
        if (mood_ == Mood::kMaking) story_.wants.emplace_back(person, change);
      }
      const Names& about = change.fact.arguments;
      if (change.positive && IsOneOf(change.fact.predicate, "has|knows") &&
          std::ranges::none_of(about, IsVariable))
        story_.interests.emplace(about[0], about[1]);
    }
    return All(std::move(intentions));
  }

  Result Within(const Referent& thing, bool is_on, const Referent& holder, Words at) {
    if (!MayBe(thing, kThing))
      return Fail(at, "only things and people are in or on something, and " +
                          Shown(subject_words_) + " is " + WithArticle(thing.kind));
    if (Is(holder, kRoom)) return Fact("at", {thing.term, holder.term});
    if (Is(thing, kPerson) && !IsVariable(holder.term) && story_.At(holder.term).relation == "at")
      return Fact("at", {thing.term, story_.At(holder.term).holder});
    if (Is(thing, kPerson) || !MayBe(holder, is_on ? kSupporter : kContainer)) {
      return Fail(
          at, absl::StrCat(Shown(at), " is no ",
                           Is(thing, kPerson) ? "room"
                           : is_on            ? "supporter"
                                              : "room or container",
                           ", so that cannot be ", is_on ? "on" : "in", " it; say that it is one"));
    }
    return Fact(is_on ? "on" : "in", {thing.term, holder.term});
  }

  Result Placed(Words words, bool is_on) {
    if (scope_.actor.empty() && Match(words, "the? location"))
      return Beside(subject_.term, story_.player);
    return Relating(words,
                    [&](const Referent& holder) { return Within(subject_, is_on, holder, words); });
  }

  // That `thing` is in the room where `viewer` is.
  Formula Beside(const std::string& thing, const std::string& viewer) const {
    if (mood_ == Mood::kMaking && !scope_.actor.empty()) return Fact("at", {thing, kHere});
    if (mood_ == Mood::kMaking)
      return ForAll("?room", kRoom,
                    Any({Not(Fact("at", {viewer, "?room"})), Fact("at", {thing, "?room"})}));
    if (viewer == scope_.actor) return Fact(kPresent, {thing, kHere, viewer});
    return Exists("?room", kRoom,
                  All({Fact("at", {viewer, "?room"}), Fact(kPresent, {thing, "?room", viewer})}));
  }

  Result Leading(Words words, const std::string& direction) {
    return Relating(words, [&](const Referent& room) -> Result {
      if (!MayBe(room, kRoom) || !MayBe(subject_, kRoom))
        return Fail(words, "a way joins two rooms; name a room on each side");
      const std::string& here = subject_.term;
      if (mood_ == Mood::kAsking || IsVariable(here) || IsVariable(room.term))
        return Fact("connected", {here, room.term});
      story_.ways.push_back({room.term, here, direction, "", true});
      story_.ways.push_back({here, room.term, Opposite(direction), "", true});
      return All({Fact("connected", {here, room.term}), Fact("connected", {room.term, here})});
    });
  }

  Result Being(Words words) {
    if (story_.FindAdjective(KeyOf(words)) && !IsOneOf(words[0].word, "a|an"))
      return Property(KeyOf(words));
    if (Match(words, "here|present|nearby|visible"))
      return Beside(subject_.term, scope_.actor.empty() ? story_.player : scope_.actor);
    if (Match(words, "nowhere|gone|offstage|off-stage")) return Fact(kNowhere, {subject_.term});
    if (const Parts parts = Match(words, "with|near|beside|next_to|in_the_same_room_as *"))
      return Relating(parts[0], [&](const Referent& other) {
        const bool is_reversed = mood_ == Mood::kAsking && !Is(other, kPerson);
        return is_reversed ? Beside(other.term, subject_.term) : Beside(subject_.term, other.term);
      });
    if (const Parts parts = Match(words, "between * and *")) {
      const auto one = FindReferent(parts[0], scope_, story_);
      if (!one || one->quantity != Quantity::kOne || mood_ == Mood::kMaking)
        return Unreadable(words);
      return Relating(parts[1], [&](const Referent& other) {
        return Fact("between", {subject_.term, one->term, other.term});
      });
    }
    if (const Parts parts = Match(words, "=carried|held|worn by *")) {
      return Relating(parts[1], [&](const Referent& person) {
        return Fact(parts[0][0].word == "worn" ? "wears" : "has", {person.term, subject_.term});
      });
    }
    if (const Parts parts = Match(words, "interested in *")) return Binary(kInterested, parts[0]);
    if (const Parts parts = Match(words, "connected to *")) return Leading(parts[0], "");
    if (const auto bearing = ReadBearing(words); bearing && Is(subject_, kRoom))
      return Leading(bearing->from, bearing->direction);
    if (const Parts parts = Match(words, "back? =in|inside|at|on|upon *");
        parts && !Match(parts[1], "love|debt|danger|trouble|disguise|charge *?"))
      return Placed(parts[1], IsOneOf(parts[0][0].word, "on|upon"));
    if (const std::optional<Referent> other = FindReferent(words, scope_, story_, "?other"))
      return Identical(*other, words);
    for (size_t i = 1; i < words.size(); ++i) {
      if (IsOneOf(words[i - 1].word, kPrepositions) &&
          (IsOneOf(words[i].word, "the|a|an") || FindReferent(words.subspan(i), scope_, story_)))
        return OwnRelation("be", words, words);
    }
    if (words.size() > kLongestProperty + 1 || std::ranges::any_of(words, &Token::quoted))
      return Unreadable(words);
    if (words[0].word == "the" && words.size() > 1)
      return Fact(RoleFor(words, story_), {subject_.term});
    if (words[0].capitalised()) return Relating(words, nullptr);
    return Property(KeyOf(words));
  }

  Result Identical(const Referent& other, Words words) {
    if (other.quantity == Quantity::kOne) return Same(subject_.term, other.term);
    const bool is_role =
        story_.roles.contains(KeyOf(WithoutArticle(words))) && words[0].word == "the";
    Formula kind = is_role ? Always() : IsOfKind(subject_.term, subject_.kind, other.kind, story_);
    // "Julian is a thief" may become true of one whose kind is another.
    if (!is_role && IsNever(kind) && !scope_.library && Is(other, kPerson))
      kind = Property(WithArticle(other.kind));
    return All({std::move(kind), Substituted(other.restriction, other.term, subject_.term)});
  }

  // "trusts Martha", "is afraid of the dog", "works for Julian".
  Result OwnRelation(const std::string& verb, Words words, Words whole) {
    size_t start = verb == "be" ? 1 : 0;
    while (start < words.size() && !IsOneOf(words[start].word, "the|a|an") &&
           !FindReferent(words.subspan(start), scope_, story_))
      ++start;
    if (verb == "be" && IsOneOf(words[0].word, "the|a|an")) {
      while (start < words.size() && !IsOneOf(words[start - 1].word, kPrepositions)) ++start;
    }
    if (start == words.size() || start > kLongestProperty + 1 || verb.empty() ||
        IsOneOf(verb, ",|(|)|]") || std::ranges::any_of(words, &Token::quoted)) {
      return Unreadable(whole);
    }
    const std::string between = KeyOf(words.first(start)) + (start > 0 ? " " : "");
    const std::string name = verb == "be" ? KeyOf(WithoutArticle(words.first(start)))
                                          : ThirdPerson(verb) + " " + between;
    return Binary(story_.PredicateFor(name, 2, absl::StrCat(verb, " ", between, "the ?2")),
                  words.subspan(start));
  }

  Words subject_words_;
  Referent subject_;
  const Scope& scope_;
  Mood mood_;
  Story& story_;
};

}  // namespace

bool IsNegated(Words predicate) { return ReadVerb(predicate).negated; }

std::string RoleFor(Words words, Story& story) {
  const std::string key = KeyOf(WithoutArticle(words));
  const auto [role, is_new] = story.roles.try_emplace(key);
  if (is_new) role->second = story.PredicateFor(key, 1, "be the " + key);
  return role->second;
}

std::optional<Formula> ReadClause(Words subject, Words predicate, const Scope& scope, Mood mood,
                                  Story& story) {
  Verb verb = ReadVerb(predicate);
  // "The murderer is Julian" says that Julian is the murderer.
  if (verb.word == "be" && story.roles.contains(KeyOf(WithoutArticle(subject))) &&
      FindReferent(verb.rest, scope, story)) {
    std::swap(subject, verb.rest);
  }
  const std::optional<Referent> referent = FindReferent(subject, scope, story, "?one");
  if (!referent) {
    FailUnknown(subject, story);
    return std::nullopt;
  }
  const Result fact = ClauseReader(subject, *referent, scope, mood, story).Read(verb);
  if (!fact) return std::nullopt;
  return Quantified(*referent, verb.negated ? Not(*fact) : *fact);
}

}  // namespace diorama::sentences
