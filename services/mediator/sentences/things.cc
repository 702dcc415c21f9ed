#include "services/mediator/sentences/things.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/words.h"
#include "services/mediator/sentences/english.h"
#include "services/mediator/sentences/pattern.h"

namespace diorama::sentences {
namespace {

using Type = Claim::Type;

constexpr size_t kLongestName = 8;  // Words.
constexpr size_t kLongestNameBytes = 80;
constexpr char kPlayer[] = "player";

bool IsPlacing(Type type) { return type >= Type::kIn && type <= Type::kHiddenBy; }

bool NamesObject(Type type) { return type >= Type::kCalled && type != Type::kNoWay; }

std::string NameOf(Words words) {
  const std::string key = KeyOf(WithoutArticle(words));
  return IsOneOf(key, kPlayerWords) ? kPlayer : PddlName(key);
}

// The last word, or the last before "of".
std::string HeadOf(const std::string& name) {
  const std::string front = name.substr(0, name.find("-of-"));
  return front.substr(front.rfind('-') + 1);
}

// All that the claims say of one name.
struct Mention {
  Words first;
  bool has_article = false;
  bool introduced = false;
  bool placed = false;
  std::string meant;  // The name that it is short for.
};

bool CheckName(Words words, Story& story) {
  const Words name = WithoutArticle(words);
  for (const Token& token : name) {
    if (IsOneOf(token.word, "is|are|has|carries|wants|knows|when|if|unless")) {
      return story.faults.Fail(
          words,
          Shown(words) + " is no name; say one thing in a sentence, and end it with a full stop");
    }
    if (token.quoted() || IsOneOf(token.word, ",|(|)|]")) {
      return story.faults.Fail(words, Shown(words) + " is no name; a name has only words");
    }
  }
  if (name.size() > kLongestName || NameOf(words).size() > kLongestNameBytes ||
      NameOf(words).empty()) {
    return story.faults.Fail(
        words,
        absl::StrCat(Shown(words), " is too long for a name; use up to ", kLongestName, " words"));
  }
  if (IsOneOf(KeyOf(words), "it|he|she|they|the|a|an|nothing|something|everything|nobody")) {
    return story.faults.Fail(words,
                             "it is not clear what " + Shown(words) + " is here; write its name");
  }
  return true;
}

class Namer {
 public:
  explicit Namer(Story& story) : story_(story) {}

  bool Note(const Claim& claim) {
    if (!CheckName(claim.subject, story_) ||
        (NamesObject(claim.type) && !CheckName(claim.object, story_))) {
      return false;
    }
    Mention& subject = Note(claim.subject, claim);
    subject.introduced |= claim.type == Type::kKind || claim.type == Type::kExists;
    subject.placed |= IsPlacing(claim.type);
    if (NamesObject(claim.type))
      Note(claim.object, claim).introduced |= claim.type == Type::kCalled;
    if (claim.type == Type::kCalled && NameOf(claim.object) != NameOf(claim.subject) &&
        Meant(NameOf(claim.object)) != NameOf(claim.subject)) {
      subject.meant = NameOf(claim.object);
    }
    return true;
  }

  void MakeThings() {
    for (const std::string& name : order_) {
      Mention& mention = mentions_[name];
      if (!mention.introduced && mention.meant.empty() && name != kPlayer) Lengthen(name, mention);
    }
    if (!mentions_.contains(kPlayer)) order_.emplace_back(kPlayer);
    for (const std::string& name : order_) {
      const Mention& mention = mentions_[name];
      if (!mention.meant.empty()) continue;
      const Words words = WithoutArticle(mention.first);
      Thing thing{
          .name = name, .text = name == kPlayer ? name : TextOf(words), .source = mention.first};
      thing.proper = name != kPlayer && !mention.has_article && words[0].capitalised();
      if (name != kPlayer && mention.first[0].word == "some") thing.indefinite = "some";
      if (const Thing* added = story_.Add(std::move(thing))) story_.Call(*added, name);
    }
    for (const std::string& name : order_) {
      if (Meant(name) != name) story_.short_names[name] = {Meant(name)};
    }
    for (const std::string& name : order_) {
      const std::string contents = ContentsOf(name);
      if (contents.empty() || story_.short_names.contains(contents)) continue;
      for (const std::string& other : order_) {
        if (ContentsOf(other) == contents) AddName(story_.short_names[contents], Meant(other));
      }
    }
    story_.player = Meant(kPlayer);
  }

  std::string Meant(std::string name) {
    while (!mentions_[name].meant.empty()) name = mentions_[name].meant;
    return name;
  }

 private:
  Mention& Note(Words words, const Claim& claim) {
    const auto [entry, is_new] = mentions_.try_emplace(NameOf(words), Mention{words});
    if (is_new) order_.push_back(entry->first);
    Mention& mention = entry->second;
    mention.has_article |= WithoutArticle(words).size() < words.size();
    mention.introduced |=
        IsOneOf(words[0].word, "a|an|some") ||
        (claim.type == Type::kBearing && WithoutArticle(words)[0].capitalised() &&
         // "North of the Hall" may be the Great Hall, but not if that is what lies north of it.
         NameOf(claim.subject).find(entry->first) != std::string::npos);
    return mention;
  }

  // "matches" of "box of matches". Empty for "key of the cellar" and "portrait of Martha".
  std::string ContentsOf(const std::string& name) {
    const Parts parts = Match(mentions_[name].first, "* of *");
    const bool is_stuff =
        parts && !parts[1][0].capitalised() && WithoutArticle(parts[1]).size() == parts[1].size();
    return is_stuff ? NameOf(parts[1]) : "";
  }

  void Lengthen(const std::string& name, Mention& mention) {
    Names longer;
    for (const std::string& other : order_) {
      const Mention& of = mentions_[other];
      const bool starts_alike =
          !of.has_article && !mention.has_article && other.starts_with(name + "-");
      const bool ends_alike = other.substr(0, other.find("-of-")).ends_with("-" + name) ||
                              other.starts_with(name + "-of-");
      if ((ends_alike || starts_alike) && !(mention.placed && of.placed) && Meant(other) != name)
        AddName(longer, Meant(other));
    }
    if (longer.empty() && !mention.placed) {
      for (const std::string& other : order_) {
        if (other.ends_with(name) && ContentsOf(other) == name && Meant(other) != name)
          AddName(longer, Meant(other));
      }
    }
    if (longer.size() == 1) mention.meant = longer[0];
    if (longer.size() < 2 || mention.placed) return;
    story_.faults.Fail(
        mention.first,
        absl::StrCat(Shown(mention.first), " could be ", Shown(mentions_[longer[0]].first), " or ",
                     Shown(mentions_[longer[1]].first), "; write the whole name"));
  }

  Story& story_;
  std::map<std::string, Mention> mentions_;
  Names order_;
};

// What a thing's place in the claims suggests that it is.
struct Signs {
  bool placed = false;
  bool is_held = false;
  bool holds = false;
  bool holds_person = false;
  bool bears = false;
  bool carries = false;
  bool shuts = false;
  int neighbours = 0;
};

std::map<std::string, Signs> FindSigns(std::vector<SettledClaim>& claims, const Story& story) {
  std::map<std::string, Signs> signs;
  for (const SettledClaim& claim : claims) signs[claim.subject].placed |= IsPlacing(claim.type);
  for (SettledClaim& claim : claims) {
    Signs& subject = signs[claim.subject];
    Signs& object = signs[claim.object];
    // "The key is under the mat" is no map.
    if (claim.type == Type::kBearing && object.placed && claim.claim->word == "down")
      claim.type = Type::kHiddenBy;
    if (claim.type == Type::kBearing && !object.placed) {
      ++subject.neighbours;
      ++object.neighbours;
    }
    object.holds |= claim.type == Type::kIn;
    object.holds_person |= claim.type == Type::kIn && claim.subject == story.player;
    object.bears |= claim.type == Type::kOn;
    object.carries |= claim.type == Type::kCarriedBy || claim.type == Type::kWornBy;
    object.shuts |= claim.type == Type::kUnlocks;
    subject.is_held |= IsPlacing(claim.type) && claim.type != Type::kIn;
    subject.is_held |= claim.type == Type::kIn && object.placed;
    subject.shuts |= claim.type == Type::kProperty &&
                     IsOneOf(claim.claim->adjective.predicate, "closed|locked|openable");
  }
  return signs;
}

// For a thing whose kind no sentence gives, or whose kind is a new word.
std::string GuessKind(const Thing& thing, const Signs& signs, const Usage& usage, bool has_new_kind,
                      const Story& story) {
  const std::string head = HeadOf(thing.name);
  const bool is_capitalised = absl::ascii_isupper(thing.text[0]);
  const bool is_plain_plural = head.ends_with('s') && !story.kind_words.contains(head);
  const std::string named = is_plain_plural ? "" : story.KindCalled(head);
  const auto is_named = [&](const char* kind) {
    return !named.empty() && story.IsKindOf(named, kind);
  };
  if (thing.name == story.player) return kPerson;
  if (signs.neighbours > 0) {
    const bool is_way = is_named(kDoor) && !signs.holds &&
                        (head == kDoor || (signs.neighbours == 2 && !is_capitalised));
    return is_way ? named : signs.shuts && !signs.holds ? kDoor : kRoom;
  }
  if (signs.bears) return is_named(kSupporter) ? named : kSupporter;
  if (signs.holds) {
    const bool is_room =
        !signs.placed && !signs.shuts && (is_capitalised || signs.holds_person || is_named(kRoom));
    return is_room ? kRoom : is_named(kContainer) ? named : kContainer;
  }
  const bool acts = usage.acting.contains(head) || usage.pronouns.contains(head);
  if (is_named(kPerson) && !signs.is_held) return named;
  if (acts || (signs.carries && !signs.shuts)) return kPerson;
  if (has_new_kind && thing.proper && !signs.is_held && signs.placed) return kPerson;
  if (signs.shuts) return is_named(kContainer) ? named : kContainer;
  const bool fits = !named.empty() && !is_named(kDoor) && !is_named(kPerson) &&
                    (is_named(kThing) || !signs.placed) && named != kObject;
  return fits ? named : kThing;
}

void SetKind(const SettledClaim& settled, Story& story) {
  Thing& thing = story.At(settled.subject);
  const std::string& kind = settled.claim->word;
  if (thing.kind.empty() || story.IsKindOf(kind, thing.kind)) {
    thing.kind = kind;
  } else if (story.IsKindOf(kind, kPerson) && story.IsKindOf(thing.kind, kPerson)) {
    // A woman may be a guard too.
    const bool has_sex = IsOneOf(thing.kind, "man|woman");
    if (has_sex || IsOneOf(kind, "man|woman"))
      thing.pronoun = (has_sex ? thing.kind : kind) == "man" ? "he" : "she";
    const std::string other = has_sex ? std::exchange(thing.kind, kind) : kind;
    thing.properties[story.AdjectiveFor(WithArticle(other)).predicate] = true;
  } else if (!story.IsKindOf(thing.kind, kind)) {
    story.faults.Fail(
        settled.claim->subject,
        absl::StrCat(story.The(thing.name), " is ", WithArticle(thing.kind), " and cannot be ",
                     WithArticle(kind), " too; give one of the two another name"));
  }
}

// "The relic is a gold cup" makes the cup a kind of whatever the relic seems to be.
void AddNewKind(const SettledClaim& settled, Story& story) {
  Thing& thing = story.At(settled.subject);
  const Words words = settled.claim->object;
  const std::string head = HeadOf(PddlName(KeyOf(words)));
  for (const char* core : {kContainer, kSupporter, "person", "device", "secret"}) {
    if (head.size() < 6 || EditDistance(head, core) != 1) continue;
    story.faults.Fail(words.last(1),
                      "there is no kind " + Shown(words.last(1)) + DidYouMean({core}));
  }
  std::string kind = story.KindCalled(head);
  if (kind.empty()) kind = story.AddKind(head, thing.kind);
  if (story.IsKindOf(kind, thing.kind)) {
    thing.kind = kind;
  } else {
    thing.properties[story.AdjectiveFor(WithArticle(kind)).predicate] = true;
  }
}

void SetProperty(const SettledClaim& settled, Story& story) {
  Thing& thing = story.At(settled.subject);
  const Adjective& adjective = settled.claim->adjective;
  if (thing.properties.try_emplace(adjective.predicate, adjective.positive).first->second !=
      adjective.positive) {
    story.faults.Fail(
        settled.claim->subject,
        absl::StrCat("another sentence says the opposite about whether ", story.The(thing.name),
                     " is ", adjective.predicate, "; keep one of the two"));
  }
}

void AddUsualProperties(Thing& thing, const Story& story) {
  const auto assume = [&](const std::string& predicate, bool value) {
    const auto is_rival = [&](const std::string& rival) { return thing.Is(rival); };
    if (!std::ranges::any_of(story.predicates.at(predicate).rivals, is_rival))
      thing.properties.try_emplace(predicate, value);
  };
  if (thing.Is("scenery")) assume("portable", false);
  if (thing.Is("locked")) {
    assume("closed", true);
    assume("lockable", true);
  }
  // Even an open chest was said to be open because it can be shut.
  if (thing.properties.contains("closed") && (thing.Is("closed") || !story.IsA(thing.name, kDoor)))
    assume("openable", true);
  for (const std::string& name : {thing.name, HeadOf(thing.name)}) {
    const auto usual = story.usual_by_name.find(name);
    if (usual == story.usual_by_name.end()) continue;
    for (const Adjective& adjective : usual->second)
      assume(adjective.predicate, adjective.positive);
  }
  for (std::string kind = thing.kind; !kind.empty(); kind = story.kinds.at(kind).parent) {
    const std::vector<Adjective>& usual = story.kinds.at(kind).usually;
    for (auto one = usual.rbegin(); one != usual.rend(); ++one)
      assume(one->predicate, one->positive);
  }
}

// What follows from being carried, worn, part of something or unlocked by something.
void AddImpliedProperties(const SettledClaim& claim, Story& story) {
  std::map<std::string, bool>& properties = story.At(claim.subject).properties;
  if (claim.type == Type::kPartOf) properties.try_emplace("portable", false);
  if (claim.type == Type::kWornBy) properties.try_emplace("wearable", true);
  if (claim.type == Type::kHiddenBy) properties.try_emplace("hidden", true);
  if (claim.type == Type::kUnlocks) story.At(claim.object).properties.try_emplace("lockable", true);
  if (claim.type == Type::kCarriedBy && story.IsA(claim.object, kPerson))
    properties.try_emplace("portable", true);
}

void SetWords(Thing& thing, const Usage& usage, const Story& story) {
  const auto said = usage.pronouns.find(HeadOf(thing.name));
  if (said != usage.pronouns.end()) thing.pronoun = said->second;
  if (thing.pronoun.empty() && story.IsA(thing.name, kPerson)) {
    thing.pronoun = story.IsA(thing.name, "man")      ? "he"
                    : story.IsA(thing.name, "woman")  ? "she"
                    : story.IsA(thing.name, "animal") ? "it"
                                                      : "";
  }
  thing.plural |= thing.indefinite == "some" && thing.name.ends_with('s');
  if (thing.plural && thing.proper && !story.IsA(thing.name, kRoom)) {
    // Its capital only started a sentence.
    thing.proper = false;
    thing.text[0] = absl::ascii_tolower(thing.text[0]);
  }
}

}  // namespace

std::vector<SettledClaim> MakeThings(const std::vector<Claim>& claims, const Usage& usage,
                                     Story& story) {
  Namer namer(story);
  std::vector<SettledClaim> settled;
  for (const Claim& claim : claims) {
    if (settled.size() < kMaxThings * 20 && namer.Note(claim))
      settled.push_back({&claim, claim.type});
  }
  namer.MakeThings();
  for (SettledClaim& one : settled) {
    one.subject = namer.Meant(NameOf(one.claim->subject));
    if (NamesObject(one.type)) one.object = namer.Meant(NameOf(one.claim->object));
  }
  std::erase_if(settled, [&](const SettledClaim& one) {
    return story.Find(one.subject) == nullptr ||
           (!one.object.empty() && story.Find(one.object) == nullptr);
  });
  std::map<std::string, Signs> signs = FindSigns(settled, story);
  std::vector<const SettledClaim*> new_kinds;
  for (const SettledClaim& one : settled) {
    if (one.type != Type::kKind) continue;
    if (story.kinds.contains(one.claim->word)) {
      SetKind(one, story);
    } else {
      new_kinds.push_back(&one);
    }
  }
  for (Thing& thing : story.things) {
    const bool has_new_kind = std::ranges::count(new_kinds, thing.name, &SettledClaim::subject) > 0;
    const Signs& own = signs[thing.name];
    const std::string guess = GuessKind(thing, own, usage, has_new_kind, story);
    const bool is_needed = own.holds || own.bears || own.carries || thing.name == story.player;
    if (thing.kind.empty() || (is_needed && story.IsKindOf(guess, thing.kind))) thing.kind = guess;
  }
  for (const SettledClaim* one : new_kinds) AddNewKind(*one, story);
  for (const SettledClaim& one : settled) {
    Thing& thing = story.At(one.subject);
    thing.plural |= one.claim->plural;
    if (one.type == Type::kProperty) SetProperty(one, story);
    if (one.type == Type::kLook) thing.look = one.claim->word;
    thing.look_is_guessed = true;
  }
  for (const SettledClaim& one : settled) AddImpliedProperties(one, story);
  for (Thing& thing : story.things) {
    AddUsualProperties(thing, story);
    SetWords(thing, usage, story);
  }
  return settled;
}

}  // namespace diorama::sentences
