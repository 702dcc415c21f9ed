#include "services/mediator/sentences/claims.h"

#include <algorithm>

#include "services/mediator/sentences/declarations.h"
#include "services/mediator/sentences/english.h"
#include "services/mediator/sentences/pattern.h"

namespace diorama::sentences {
namespace {

using Type = Claim::Type;

constexpr char kBeing[] =
    "is|are|am|lies|stands|sits|hangs|rests|starts|begins|lives|waits|lie|stand|start|begin";
constexpr char kHaving[] = "carries|carry|holds|hold|has|have|owns|wears|wear";
constexpr char kOtherVerbs[] =
    "contains|contain|supports|unlocks|unlock|opens|leads|connects|adjoins";

bool IsIndefinite(Words words) { return words.size() > 1 && IsOneOf(words[0].word, "a|an|some"); }

bool IsPlayer(Words words) { return IsOneOf(KeyOf(WithoutArticle(words)), kPlayerWords); }

class Reader {
 public:
  Reader(Story& story, Claims& claims) : story_(story), claims_(claims) {}

  bool Read(Words words) {
    if (const Parts parts = Match(words, "there is|are also? *")) return ReadThereIs(parts[0]);
    if (const Parts parts = Match(words, "the matching? key of|to|for * is *")) {
      Add(Type::kUnlocks, parts[1], parts[0]);
      claims_.subject = parts[0];
      return true;
    }
    // "is" is sure to be the verb, where "the hold" or "the hat stand" only looks like one.
    size_t verb =
        FindVerb(words, [](const std::string& word) { return IsOneOf(word, "is|are|am"); });
    verb = std::min(
        verb, FindVerb(words, [&](const std::string& word) {
          const bool is_plain = IsOneOf(word, "has|carries|wears|contains|unlocks|holds");
          return (is_plain || verb == words.size()) &&
                 (IsOneOf(word, kBeing) || IsOneOf(word, kHaving) || IsOneOf(word, kOtherVerbs));
        }));
    if (verb + 1 >= words.size()) return false;
    const Words before = words.first(verb);
    const Words after = words.subspan(verb + 1);
    if (std::ranges::any_of(before, [](const Token& token) {
          return token.quoted() || IsOneOf(token.word, "not|never|secretly|knows|wants|every");
        })) {
      return false;
    }
    if (IsOneOf(words[verb].word, kBeing) && ReadInverted(before, after)) return true;
    const bool is_called = static_cast<bool>(Match(before, "* called|named *"));
    const std::vector<Words> subjects = is_called ? std::vector{before} : SplitList(before);
    plural_ =
        subjects.size() == 1 && IsOneOf(words[verb].word, "are|contain|lie") && !IsPlayer(before);
    for (const Words subject : subjects) {
      const Words name = Introduce(subject);
      ReadPredicate(name, words.subspan(verb));
      claims_.subject = subjects.size() > 1 ? before : name;
    }
    return !subjects.empty();
  }

 private:
  static size_t FindVerb(Words words, auto is_verb) {
    for (size_t i = 1; i < words.size(); ++i) {
      if (is_verb(words[i].word) && !IsOneOf(words[i - 1].word, "the|a|an")) return i;
    }
    return words.size();
  }

  Claim& Add(Type type, Words subject, Words object = {}, std::string word = "") {
    return claims_.all.emplace_back(Claim{type, subject, object, std::move(word)});
  }

  void Defer(Words subject, Words verb, Words rest) {
    claims_.deferred.push_back(story_.Keep(Joined(subject, verb, rest)));
  }

  // The name in "a closed container called the chest", or else all the words.
  Words Introduce(Words words) {
    const Parts parts = Match(words, "* ,? called|named *");
    if (!parts) return words;
    ReadKind(parts[1], parts[0]);
    return parts[1];
  }

  std::vector<Words> IntroduceAll(Words list) {
    std::vector<Words> names;
    for (const Words item : SplitList(list)) names.push_back(Introduce(item));
    return names;
  }

  bool ReadThereIs(Words words) {
    const size_t place = FindPlace(words);
    for (const Words name : IntroduceAll(words.first(place))) {
      Add(Type::kExists, name);
      if (place < words.size()) ReadPlace(name, words.subspan(place));
      claims_.subject = name;
    }
    return true;
  }

  // "On the desk is a lamp", "North of the Hall is the Study".
  bool ReadInverted(Words place, Words things) {
    if (place.back().word == "there") place.remove_suffix(1);
    if (!place.empty() && place.back().word == ",") place.remove_suffix(1);
    const std::string direction = DirectionOf(place);
    std::optional<Bearing> bearing = ReadBearing(place);
    if (!direction.empty() && !claims_.room.empty()) bearing = {direction, claims_.room};
    if (bearing && Match(things, "nowhere|nothing")) {
      Add(Type::kNoWay, bearing->from, {}, bearing->direction);
      return true;
    }
    if (!bearing && !IsPlace(place)) return false;
    for (const Words name : IntroduceAll(things)) {
      if (bearing) {
        AddBearing(name, *bearing);
      } else {
        ReadPlace(name, place);
      }
      claims_.subject = name;
    }
    return true;
  }

  void AddBearing(Words subject, const Bearing& bearing) {
    const Words from = Introduce(bearing.from);
    Add(Type::kBearing, subject, from, bearing.direction);
    if (WithoutArticle(subject)[0].capitalised()) claims_.room = subject;
  }

  static bool IsPlace(Words words) {
    if (Match(words, "in place|love|debt|danger|trouble|disguise|charge *?")) return false;
    return Match(words, "here|nowhere|offstage|off-stage") || ReadBearing(words) ||
           Match(words,
                 "in|inside|within|at|on|upon|behind|beside|near|next_to|connected_to|adjacent_to|"
                 "part_of|a_part_of|carried_by|held_by|worn_by|unlocked_by|opened_by|hidden_in|"
                 "hidden_inside|hidden_under|hidden_beneath|hidden_behind|hidden_on *");
  }

  // Where the words for a place start, or past the end.
  static size_t FindPlace(Words words) {
    for (size_t i = 0; i < words.size(); ++i) {
      const bool is_bound = i > 0 && IsOneOf(words[i - 1].word, "switched|turned|the|a|an");
      if (!is_bound && IsPlace(words.subspan(i))) return i;
    }
    return words.size();
  }

  void ReadPlace(Words subject, Words words) {
    if (const Parts hidden = Match(words, "hidden? =behind *")) {
      Add(Type::kHiddenBy, subject, Introduce(hidden[1]));
    } else if (const std::optional<Bearing> bearing = ReadBearing(words)) {
      AddBearing(subject, *bearing);
    } else if (words.size() > 1) {
      const Parts parts = Match(words, "a? * of|to|by|top_of|inside|in|on|under|beneath? *");
      const std::string& how = parts[0][0].word;
      const Words object = Introduce(parts[1]);
      if (IsOneOf(how, "unlocked|opened")) {
        Add(Type::kUnlocks, object, subject);
        return;
      }
      Add(IsOneOf(how, "in|inside|within|at") ? Type::kIn
          : IsOneOf(how, "on|upon")           ? Type::kOn
          : IsOneOf(how, "carried|held")      ? Type::kCarriedBy
          : how == "worn"                     ? Type::kWornBy
          : how == "part"                     ? Type::kPartOf
          : how == "hidden"                   ? Type::kHiddenBy
                                              : Type::kBearing,
          subject, object)
          .plural = plural_;
    } else if (words[0].word != "here") {
      Add(Type::kExists, subject);
    } else if (claims_.room.empty()) {
      story_.faults.Fail(words, "no room has been named yet to be \"here\"; write \"in the Hall\"");
    } else {
      Add(Type::kIn, subject, claims_.room).plural = plural_;
    }
  }

  // "a closed container", "rooms", "a silver cup".
  void ReadKind(Words subject, Words phrase, Words more = {}) {
    const Words words = WithoutArticle(phrase);
    size_t start = 0;
    while (start < words.size() && story_.KindCalled(KeyOf(words.subspan(start))).empty()) ++start;
    const bool is_new = start == words.size();
    const std::string kind = is_new ? KeyOf(words) : story_.KindCalled(KeyOf(words.subspan(start)));
    Add(Type::kKind, subject, words, kind).plural = plural_;
    if (kind == kRoom) claims_.room = subject;
    std::string look = is_new ? kind : "";
    const Words before = words.first(is_new ? words.size() - 1 : start);
    for (const Token& word : before) {
      const std::optional<Adjective> known = story_.FindAdjective(word.word);
      if (is_new && known) Add(Type::kProperty, subject).adjective = *known;
    }
    if (!is_new) {
      AddProperties(subject, before);
      const bool says_more = !more.empty() || (kind == kRoom && !before.empty());
      if (says_more) look = KeyOf(Joined(before, WithoutArticle(subject)));
    }
    if (!look.empty())
      Add(Type::kLook, subject, {}, more.empty() ? look : look + " " + TextOf(more));
  }

  void AddProperties(Words subject, Words words) {
    for (const Adjective& adjective : ReadAdjectives(words, story_)) {
      Claim& claim = Add(Type::kProperty, subject);
      claim.adjective = adjective;
      claim.plural = plural_;
    }
  }

  // One of the things that the subject is. `more` is the "with …" of a description.
  void ReadPart(Words subject, Words verb, Words part, Words more) {
    const Parts bare = Match(part, "which|who|that|but? is|are? also|usually|initially|still? *");
    part = bare[0];
    const size_t place = FindPlace(part);
    Words head = part.first(place);
    if (const Parts named = Match(head, "*? called|named *")) {
      Add(Type::kCalled, subject, named[1]);
      head = named[0];
    }
    const bool is_kind =
        IsIndefinite(head) ||
        (!head.empty() && !story_.FindAdjective(KeyOf(head)) && !head.back().capitalised() &&
         head[0].word != "the" && !story_.KindCalled(head.back().word).empty());
    const bool relates = std::ranges::any_of(head, [](const Token& token) {
      return token.quoted() || token.capitalised() ||
             IsOneOf(token.word, "the|of|to|with|by|about|for|secretly|when|if|until|or|love");
    });
    // "a friend of Martha" is no kind.
    if (is_kind && !(Match(head, "* of|to *") && head.back().capitalised())) {
      ReadKind(subject, head, more);
    } else if (IsPlayer(subject) && !head.empty() &&
               std::ranges::all_of(head, &Token::capitalised)) {
      Add(Type::kCalled, subject, head);
    } else if (IsPlayer(head)) {
      Add(Type::kCalled, head, subject);
    } else if (relates && !story_.FindAdjective(KeyOf(head))) {
      // "Grice is the butler in the Pantry" has a place, and "Ann is in love with Bob" none.
      Defer(subject, verb, head);
    } else if (head.size() == 1 && head[0].word == "not") {
      return;
    } else {
      AddProperties(subject, head);
    }
    if (place < part.size()) ReadPlace(subject, part.subspan(place));
  }

  void ReadBeing(Words subject, Words verb, Words words) {
    if (const Parts parts = Match(words, "* ,? with the|a? description $")) {
      Defer(story_.Keep(WordsAt("the description of", words[0])), subject,
            story_.Keep(Joined(verb, parts[1])));
      words = parts[0];
    }
    if (const Parts first = Match(words, "either? * or *"); first && IsPlace(first[0]))
      Add(Type::kMentioned, subject);
    if (Match(words, "either|one_of|secretly *") || Match(words, "* or *"))
      return Defer(subject, verb, words);
    if (const Parts parts = Match(words, "*? between * and *")) {
      for (const size_t side : {1, 2}) Add(Type::kBearing, subject, Introduce(parts[side]));
      if (parts[0].empty()) Add(Type::kKind, subject, words, kDoor);
      words = parts[0];
    }
    Words more;
    if (const Parts parts = Match(words, "a|an * with *")) {
      more = words.subspan(parts[0].size() + 1);
      for (size_t i = 2; i < more.size(); ++i) {
        if (!IsOneOf(more[i - 1].word, ",|and") || !ReadBearing(more.subspan(i))) continue;
        ReadBeing(subject, verb, more.subspan(i));
        more = more.first(i - 1);
      }
      words = words.first(parts[0].size() + 1);
    }
    const std::vector<Words> parts = SplitList(words);
    for (size_t i = 0; i < parts.size(); ++i) {
      Words part = parts[i];
      // "a tall, thin woman" is one part.
      while (i + 1 < parts.size() && IsIndefinite(part) && FindPlace(part) == part.size() &&
             story_.KindCalled(part.back().word).empty() && FindPlace(parts[i + 1]) > 0 &&
             !IsIndefinite(parts[i + 1]) && !story_.FindAdjective(KeyOf(parts[i + 1]))) {
        ++i;
        part = Words(part.data(), parts[i].end() - part.data());
      }
      if (const Parts own = Match(part, "* =that|which|who =is|are *")) {
        ReadPart(subject, verb, own[3], {});
        part = own[0];
      }
      ReadPart(subject, verb, part, std::exchange(more, {}));
    }
  }

  // `words` start with the verb.
  void ReadPredicate(Words subject, Words words) {
    if (const Parts parts = Match(words,
                                  "* ,? =and|who|which|that|, =carries|wears|holds|has|contains|"
                                  "unlocks|knows|wants|carrying|wearing|holding *")) {
      if (parts[0].size() > 1) {
        ReadPredicate(subject, parts[0]);
        return ReadPredicate(subject, Words(parts[2].data(), parts[3].size() + 1));
      }
    }
    const std::string& verb = words[0].word;
    const Words rest = words.subspan(1);
    if (IsOneOf(verb, kBeing) && rest.size() > 1 &&
        IsOneOf(rest[0].word, "carrying|wearing|holding"))
      return ReadPredicate(subject, rest);
    if (IsOneOf(verb, kBeing)) return ReadBeing(subject, words.first(1), rest);
    if (IsOneOf(verb, "knows|wants")) return Defer(subject, words, {});
    if (IsOneOf(verb, "leads|connects|adjoins")) return ReadLeading(subject, rest);
    if (const Parts parts = Match(rest, "the|a? matching key *")) {
      Add(Type::kUnlocks, parts[0], subject);
      return;
    }
    if (const Parts parts = Match(rest, "the|a? description $")) {
      return Defer(story_.Keep(WordsAt("the description of", words[0])), subject,
                   story_.Keep(Joined(WordsAt("is", words[0]), parts[0])));
    }
    for (const Words object : IntroduceAll(rest)) {
      if (IsOneOf(verb, "unlocks|unlock|opens")) {
        Add(Type::kUnlocks, subject, object);
      } else {
        Add(verb.starts_with("wear")      ? Type::kWornBy
            : verb.starts_with("contain") ? Type::kIn
            : verb == "supports"          ? Type::kOn
                                          : Type::kCarriedBy,
            object, subject, verb);
      }
    }
  }

  // "leads north to the Study", "leads from the Hall to the Study", "connects the Hall and the
  // Study".
  void ReadLeading(Words subject, Words words) {
    const Parts parts = Match(words, "*? to|into *");
    if (parts && !DirectionOf(parts[0]).empty()) {
      return AddBearing(Introduce(parts[1]), {DirectionOf(parts[0]), subject});
    }
    std::vector<Words> sides = SplitList(parts ? parts[1] : words);
    if (parts && !parts[0].empty()) sides.push_back(Match(parts[0], "from? *")[0]);
    for (const Words side : sides) Add(Type::kBearing, subject, Introduce(side));
  }

  Story& story_;
  Claims& claims_;
  bool plural_ = false;
};

}  // namespace

bool ReadClaims(Words words, Story& story, Claims& claims) {
  return Reader(story, claims).Read(words);
}

}  // namespace diorama::sentences
