#include "services/expander/prompt/rooms.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "common/facts/building_words.h"
#include "common/words.h"
#include "services/expander/building/building_finder.h"
#include "services/expander/inventory/direction.h"
#include "services/expander/inventory/setting.h"
#include "services/expander/lexicon/place_finder.h"
#include "services/expander/prompt/kinds.h"

namespace diorama::expander {
namespace {

constexpr size_t kMaxPlaces = 100;
constexpr size_t kLongestName = 3;  // In words, of a place or of a direction.
// Of a room that is given only by one side.
constexpr double kWidthOverDepth = 1.25;
// Fewer say too little of a room that is called just "room".
constexpr size_t kFewestToGuessFrom = 2;

std::string Joined(const std::vector<Word>& words, size_t start, size_t end) {
  std::string text;
  for (size_t i = start; i < end; ++i) absl::StrAppend(&text, i > start ? " " : "", words[i].text);
  return text;
}

bool IsVague(const Word& word) {
  return (word.Is(List::kRoom) && word.Value(List::kRoom).empty()) || word.Is(List::kZone);
}

// "dining area", "reading nook"
bool IsZone(const English& english, const Word& word) {
  const std::string last = SplitWords(word.singular).back();
  return english.Find(last).Is(List::kZone) || last == "space";
}

// The rooms that a text most often describes without naming.
std::vector<std::string> UsualRooms(const facts::Facts& facts) {
  std::vector<std::string> names;
  for (const facts::Content& room : facts.DescribePlace({"usual home"}).rooms) {
    names.push_back(room.thing);
  }
  return names;
}

// Whether the facts have it on no storey but one below the ground.
bool IsUnderground(const Lexicon& lexicon, const Word& word) {
  const auto* known = lexicon.Find(lexicon.facts.places(), word.singular);
  if (known == nullptr) return false;
  const std::vector<int> levels = lexicon.facts.DescribePlace({known->name()}).levels;
  return levels.size() == 1 && facts::kLevels[levels.front()] == "cellar";
}

bool IsBelowGround(const Word& word) { return word.listing->Number(List::kLevel).value_or(0) < 0; }

void Append(std::string& reading, const std::string& more) {
  if (!more.empty()) absl::StrAppend(&reading, reading.empty() ? "" : ", ", more);
}

// The finish that `words` name, of those in `list`.
facts::Finish FinishIn(const English& english, const std::vector<Word>& words, List list) {
  Attributes said;
  ReadAttributes(english, words, said);
  facts::Finish finish = {english.Find(said.material).Value(list), said.colour};
  for (const Word& word : words) {
    for (const absl::string_view part : absl::StrSplit(word.text, absl::ByAnyChar("- "))) {
      if (const std::string* material = english.Find(part).In(list)) finish.material = *material;
    }
    if (word.Is(list)) finish.material = word.Value(list);
  }
  return finish;
}

}  // namespace

size_t Rooms::WordsOfName(const std::vector<Word>& words) const {
  for (size_t count = std::min(words.size(), kLongestName); count > 1; --count) {
    if (IsPlace(lexicon_, Joined(words, words.size() - count, words.size()))) return count;
  }
  return words.back().place || IsPlace(lexicon_, words.back().text) ? 1 : 0;
}

// A puppet theatre is a toy, but a guest bedroom is a room.
bool Rooms::IsPlainlyARoom(const NounPhrase& phrase) const {
  const Word& head = phrase.words.back();
  if (IsZone(*lexicon_.english, head) || head.Is(List::kIdea) || (head.thing && !building_))
    return false;
  const Word* before = phrase.words.size() > 1 ? &phrase.words[phrase.words.size() - 2] : nullptr;
  const bool compound =
      before != nullptr && !before->adjective && !IsQualifier(*lexicon_.english, *before);
  if (IsVague(head)) return head.singular == "room" && (compound || (building_ && phrase.count));
  if (!head.place)
    return building_ && !head.thing && !head.Is(List::kPart) && WordsOfName(phrase.words) > 0;
  return !compound || building_ || head.singular.ends_with("room") ||
         before->text.ends_with("'s") || HasName(UsualRooms(lexicon_.facts), head.singular);
}

bool Rooms::IsSetting(const NounPhrase& phrase) const {
  const std::vector<Word>& words = phrase.words;
  if (words.empty() || words.back().thing || words.back().Is(List::kShell)) return false;
  const Word& head = words.back();
  return head.Is(List::kDirection) || ReadDirectionWords(lexicon_.facts, head.text) || head.place ||
         IsOutdoors(phrase);
}

std::optional<int> Rooms::Recall(const NounPhrase& phrase) const {
  const Word& head = phrase.words.back();
  const auto* known = lexicon_.Find(lexicon_.facts.places(), head.text);
  const std::string before =
      phrase.words.size() > 1 ? phrase.words[phrase.words.size() - 2].text : "";
  std::optional<int> found;
  for (size_t i = 0; i < places_.size(); ++i) {
    const std::vector<std::string>& words = places_[i].place_words;
    const std::string name = " " + absl::StrJoin(words, " ");
    const bool same = name.ends_with(" " + head.singular) || name.ends_with(" " + head.text) ||
                      (known != nullptr && name.ends_with(" " + known->name()));
    if (same && (!found || HasName(words, before))) found = static_cast<int>(i);
  }
  return found;
}

std::optional<int> Rooms::Read(const NounPhrase& phrase, const Standing& standing, int current) {
  const Word& head = phrase.words.back();
  if (head.measure || head.closed) return std::nullopt;
  const bool heads_text =
      standing.first && (standing.furnished || standing.ends || standing.container);
  if (head.thing && !heads_text && !building_) {
    return head.place && standing.container ? Recall(phrase) : std::nullopt;
  }
  const bool never_a_place = head.Is(List::kIdea) || head.Is(List::kPart) ||
                             head.Is(List::kShell) || IsQualifier(*lexicon_.english, head);
  if (!head.place &&
      (never_a_place || (!standing.first && !building_ && !(vague_ && standing.container)))) {
    return std::nullopt;
  }
  const size_t length = WordsOfName(phrase.words);
  if (length == 0 || (head.thing && !head.place && !heads_text)) return std::nullopt;
  const bool specific = !IsVague(head) || length > 1 || IsPlainlyARoom(phrase);
  if (vague_) {
    const bool names = standing.first || standing.container || standing.aside ||
                       standing.furnished || !phrase.IsNew() || IsPlainlyARoom(phrase);
    if (!names) return std::nullopt;
    // "The seating area" is a part of the room.
    if (head.Is(List::kZone) && !standing.first && !standing.furnished && length == 1) return 0;
    Name(phrase, 0);
    return 0;
  }
  const bool plain = IsPlainlyARoom(phrase);
  // "The basement has been turned into a gym."
  if (plain && standing.renames && phrase.IsNew() && !building_ && places_.size() == 1) {
    Name(phrase, 0);
    return 0;
  }
  const std::optional<int> known = specific ? Recall(phrase) : std::nullopt;
  const bool fresh = (phrase.IsNew() || phrase.another ||
                      (phrase.plural && phrase.determiner == NounPhrase::kBare)) &&
                     !standing.aside && (!standing.container || building_);
  if (known && !(fresh && (building_ || phrase.another))) return known;
  if (head.Is(List::kBuilding) || (standing.container && !building_)) {
    if (head.Is(List::kBuilding) && !building_) {
      for (const Word& word : phrase.words) {
        if (!ReadCounted(word)) around_.push_back(word.text);
      }
    }
    if (IsStyle(lexicon_.facts, head.text)) AddName(places_[0].wishes.styles, head.text);
    return head.place ? std::optional(current) : std::nullopt;
  }
  const bool listed = phrase.determiner == NounPhrase::kBare && !standing.aside;
  if (plain && (fresh || listed || (!standing.aside && (standing.furnished || building_))))
    return Add(phrase);
  if (fresh && IsZone(*lexicon_.english, head)) {
    const std::string& like = head.Value(List::kRoom);
    const std::string name = !like.empty() ? like
                             : phrase.words.size() > 1 && length == 1
                                 ? phrase.words[phrase.words.size() - 2].text + " room"
                                 : head.text;
    if (const auto* zone = lexicon_.FindConcrete(lexicon_.facts.places(), name))
      zones_.emplace_back(current, zone->name());
    return current;
  }
  if (IsVague(head) || !phrase.IsNew() || standing.aside) return current;
  return std::nullopt;
}

int Rooms::Add(const NounPhrase& phrase) {
  if (places_.size() == kMaxPlaces) return 0;
  places_.emplace_back();
  const int place = static_cast<int>(places_.size()) - 1;
  Name(phrase, place);
  if (building_ && IsUnderground(lexicon_, phrase.words.back())) places_[0].cellars = 1;
  return place;
}

void Rooms::Name(const NounPhrase& phrase, int place) {
  const std::vector<Word>& words = phrase.words;
  const Word& head = words.back();
  const size_t length = std::max<size_t>(WordsOfName(words), 1);
  if (place == 0) building_ = head.Is(List::kBuilding) || IsBuilding(lexicon_, head.text);
  std::vector<std::string> name;
  for (size_t i = 0; i + length < words.size();) {
    std::string reading;
    const size_t directed = ReadDirection(words, i, places_[place]);
    const bool style = directed <= 1 && IsStyle(lexicon_.facts, words[i].text);
    if (style || (directed == 0 && !(place == 0 && ReadCounted(words[i])) &&
                  !QualifyByWord(words[i], places_[place], reading))) {
      for (std::string& word : SplitWords(words[i].text)) name.push_back(std::move(word));
    }
    i += std::max<size_t>(directed, 1);
  }
  std::string own = Joined(words, words.size() - length, words.size());
  bool vague = length == 1 && IsVague(head);
  if (!head.Value(List::kRoom).empty() &&
      lexicon_.FindConcrete(lexicon_.facts.places(), own) == nullptr) {
    own = head.Value(List::kRoom);
  } else if (vague && head.singular != "room") {
    // A dining area is a dining room, and a basement space a basement.
    const bool is_place = !name.empty() && !IsBuilding(lexicon_, name.back()) &&
                          !IsPlace(lexicon_, name.back() + " room") &&
                          IsPlace(lexicon_, absl::StrJoin(name.end() - 1, name.end(), ""));
    const bool is_own =
        name.empty() && phrase.determiner == NounPhrase::kBare && IsPlace(lexicon_, own);
    own = is_place ? "" : is_own ? own : "room";
  }
  for (std::string& word : SplitWords(own)) name.push_back(std::move(word));
  if (vague && name.size() > 1) {
    const absl::StatusOr<PlaceMatch> match = FindPlace(lexicon_, name);
    vague = !match.ok() || match->like.starts_with("plain ");
  }
  Prompt& prompt = places_[place];
  if (vague && name.size() == 1 && !prompt.place_words.empty()) return;
  prompt.place_words = std::move(name);
  prompt.count = phrase.count.value_or(phrase.plural ? 0 : 1);
  if (place == 0) vague_ = vague && !building_;
}

// "two-storey", "three-bedroom"
bool Rooms::ReadCounted(const Word& word) {
  const size_t dash = word.text.find('-');
  if (dash == std::string::npos) return false;
  const std::string number = word.text.substr(0, dash);
  const std::optional<int> count = number == "single"   ? 1
                                   : number == "double" ? 2
                                                        : LookUpWord(lexicon_, number).number;
  Word counted = LookUpWord(lexicon_, word.text.substr(dash + 1));
  if (!count) return false;
  if (counted.Is(List::kStorey)) {
    places_[0].storeys = *count;
    has_ground_floor_ = has_ground_floor_ || counted.text.starts_with("storey");
    return true;
  }
  if (!building_ || !counted.Is(List::kCounted) || counted.Value(List::kCounted).empty())
    return false;
  Add({.count = count, .words = {LookUpWord(lexicon_, counted.Value(List::kCounted))}});
  return true;
}

// How many words from `at` on set something.
size_t Rooms::ReadDirection(const std::vector<Word>& words, size_t at, Prompt& place) {
  for (size_t count = std::min(words.size() - at, kLongestName); count > 0; --count) {
    const std::string text = Joined(words, at, at + count);
    if (const auto set = ReadDirectionWords(lexicon_.facts, text)) {
      place.direction.try_emplace(set->field, set->value);
      if (const auto clutter = words[at].listing->Number(List::kClutter))
        place.wishes.clutter = *clutter;
      return count;
    }
  }
  return 0;
}

bool Rooms::QualifyByWord(const Word& word, Prompt& place, std::string& reading) {
  if (word.measure) {
    SetSize(*word.measure, static_cast<int>(&place - places_.data()));
  } else if (const std::optional<double> scale = word.listing->Number(List::kScale)) {
    // "Small and simple" is small.
    if (*scale != 1 || place.wishes.scale == 0) place.wishes.scale = *scale;
  } else if (const std::optional<double> clutter = word.listing->Number(List::kClutter)) {
    place.wishes.clutter = *clutter;
  } else if (const std::string* set = word.listing->In(List::kDirection)) {
    place.direction.insert(std::pair<std::string, std::string>(absl::StrSplit(*set, ' ')));
  } else if (const std::string* built = word.listing->In(List::kBuilt)) {
    AddName(place.fabric.features, *built);
  } else if (const std::string* level = word.listing->In(List::kLevel); level && building_) {
    place.storey = static_cast<int>(*word.listing->Number(List::kLevel));
  } else if (word.Is(List::kColour) || word.Is(List::kWalls)) {
    const facts::Finish finish = FinishIn(*lexicon_.english, {word}, List::kWalls);
    facts::Finish& walls = place.fabric.finishes["walls"];
    if (!finish.material.empty()) walls.material = finish.material;
    if (!finish.colour.empty()) walls.colour = finish.colour;
  } else {
    return word.closed || word.adverb || word.Is(List::kMood) || word.Is(List::kShade) ||
           word.Is(List::kShape) || word.text == "style" || word.text == "themed";
  }
  Append(reading, word.text);
  return true;
}

std::optional<std::string> Rooms::Qualify(const std::vector<Word>& words, int place) {
  Prompt& prompt = places_[place];
  std::string reading;
  bool all = true;
  for (size_t i = 0; i < words.size();) {
    const Word& word = words[i];
    const size_t directed = ReadDirection(words, i, prompt);
    if (directed <= 1 && IsStyle(lexicon_.facts, word.text)) {
      AddName(prompt.wishes.styles, word.text);
      Append(reading, word.text + " style");
    } else if (directed > 0) {
      Append(reading, Joined(words, i, i + directed));
    } else if (!word.Is(List::kIdea) && !word.Is(List::kUncounted)) {
      // A warm glow makes no room warm, nor a large impact large.
      const bool of_idea = words.back().Is(List::kIdea) || words.back().Is(List::kUncounted);
      all = (of_idea || QualifyByWord(word, prompt, reading)) && all;
    }
    i += std::max<size_t>(directed, 1);
  }
  return all ? std::optional(reading) : std::nullopt;
}

std::string Rooms::DescribeShell(const std::string& shell, const NounPhrase& phrase, int place) {
  const English& english = *lexicon_.english;
  Fabric& fabric = places_[place].fabric;
  std::string reading;
  for (const Word& word : phrase.words) {
    if (word.measure && shell == "ceiling") {
      SetSize({.height = std::max(word.measure->height, word.measure->length)}, place);
    }
    for (const std::string& name : {word.text + " " + shell, word.singular}) {
      const Listing& listing = english.Find(name);
      const bool of_room = name == word.singular && !word.Is(List::kShell);
      if (listing.Is(List::kBuilt) && !of_room) {
        AddName(fabric.features, listing.Value(List::kBuilt));
        Append(reading, name);
      }
      if (listing.Is(List::kFittings)) fabric.fittings[shell] = listing.Value(List::kFittings);
    }
  }
  if (shell == "door" || shell == "window") {
    if (phrase.count && !phrase.partitive && phrase.determiner != NounPhrase::kDefinite) {
      fabric.openings[shell] = *phrase.count;
      Append(reading, Counted(std::max(*phrase.count, 0), shell));
    }
    if (shell == "window" && !HasName(places_[place].wishes.without, shell))
      fabric.openings.try_emplace(shell, -1);
    return reading;
  }
  const facts::Finish said =
      FinishIn(english, phrase.words, shell == "floor" ? List::kFloor : List::kWalls);
  if (said.material.empty() && said.colour.empty()) return reading;
  facts::Finish& finish = fabric.finishes[shell == "wall" ? "walls" : shell];
  if (!said.material.empty()) finish.material = said.material;
  if (!said.colour.empty()) finish.colour = said.colour;
  Append(reading,
         absl::StrJoin(SplitWords(absl::StrCat(shell, ": ", finish.material, " ", finish.colour)),
                       " "));
  return reading;
}

std::string Rooms::ReadStructure(const NounPhrase& phrase, int place) {
  const Word& head = phrase.words.back();
  if (!head.Is(List::kBuilt) || head.Is(List::kShell) || head.Is(List::kShape) || !head.noun)
    return "";
  // "Four columns" are four things.
  if (head.thing && (phrase.count || phrase.determiner == NounPhrase::kDefinite)) return "";
  AddName(places_[place].fabric.features, head.Value(List::kBuilt));
  return head.Value(List::kBuilt);
}

void Rooms::SetSize(const Measure& measure, int place) {
  Wishes& wishes = places_[place].wishes;
  if (measure.height != 0) wishes.height = measure.height;
  if (measure.width != 0) wishes.width = measure.width;
  if (measure.depth != 0)
    (measure.width == 0 && wishes.depth != 0 ? wishes.width : wishes.depth) = measure.depth;
}

std::optional<int> Rooms::StoreyOf(const NounPhrase& phrase) {
  const Word& head = phrase.words.back();
  for (const Word& word : phrase.words) {
    const std::optional<double> level = word.listing->Number(List::kLevel);
    if (level && (head.Is(List::kStorey) ||
                  (&word == &head && !head.Is(List::kShell) && !head.Is(List::kPart)))) {
      has_ground_floor_ = has_ground_floor_ || word.text == "ground";
      return static_cast<int>(*level);
    }
  }
  if (!head.Is(List::kStorey) || phrase.ordinal == 0) return std::nullopt;
  if (phrase.ordinal < 0) return kTopStorey;
  // The first floor is the ground floor, but for those who call that so.
  const int storey = phrase.ordinal - (has_ground_floor_ ? 0 : 1);
  return places_[0].storeys > 0 ? std::min(storey, places_[0].storeys - 1) : storey;
}

bool Rooms::ReadStoreys(const NounPhrase& phrase) {
  const Word& head = phrase.words.back();
  if (!phrase.count) return false;
  const bool below = std::ranges::any_of(phrase.words, IsBelowGround);
  if (below && (building_ || head.Is(List::kStorey)) && (head.plural || head.Is(List::kStorey))) {
    places_[0].cellars = phrase.count;
    return true;
  }
  if (!head.Is(List::kStorey) || (!building_ && *phrase.count < 2)) return false;
  places_[0].storeys = *phrase.count;
  return true;
}

bool Rooms::Bar(const NounPhrase& phrase) {
  const Word& head = phrase.words.back();
  if (!head.place || (head.thing && !building_)) return false;
  if (IsBelowGround(head)) places_[0].cellars = 0;
  if (building_) places_[0].wishes.without.push_back(head.singular);
  return true;
}

bool Rooms::IsOutdoors(const NounPhrase& phrase) const {
  return !phrase.words.empty() &&
         FindPlace(lexicon_, SplitWords(phrase.words.back().text)).status().GetPayload(kOutdoors);
}

void Rooms::BringIndoors() {
  const std::string& room = lexicon_.english->Find("open air room").Value(List::kRoom);
  if (!IsPlace(lexicon_, room)) return;
  places_[0].place_words = SplitWords(room);
  vague_ = false;
}

bool Rooms::Respell(const std::string& name) {
  const std::vector<std::string> near = Suggest(name, lexicon_.facts.places().AllNames());
  if (near.empty() || EditDistance(name, near.front()) > 1 || !IsPlace(lexicon_, near.front()))
    return false;
  places_[0].place_words = SplitWords(near.front());
  vague_ = false;
  return true;
}

void Rooms::Respell(const NounPhrase& phrase) {
  const Word& head = phrase.words.back();
  if (head.noun || !Respell(head.text)) return;
  std::erase(places_[0].ignored_words, head.text);
  if (places_[0].passages.empty()) return;
  places_[0].passages.front().understood = true;
  places_[0].passages.front().reading = absl::StrJoin(places_[0].place_words, " ");
}

void Rooms::GuessRoom(Prompt& place) const {
  std::vector<std::string> things;
  for (const Wishes::Wanted& wanted : place.wishes.with) {
    if (!wanted.description) continue;
    AddName(things, wanted.description->groups[wanted.group].kind.base());
    // A toy shelf says more than a shelf.
    const std::string first = SplitWords(wanted.name).front();
    if (const auto* known = lexicon_.facts.things().Find(first); known && first != wanted.name)
      AddName(things, known->name());
  }
  if (things.empty() || (!place.place_words.empty() && things.size() < kFewestToGuessFrom)) return;
  place.like =
      lexicon_.english->room_guesser().Guess(lexicon_.facts, things, UsualRooms(lexicon_.facts));
  if (place.place_words.empty()) place.place_words = {"room"};
}

Prompt Rooms::Finish() && {
  for (Prompt& place : places_) {
    Wishes& wishes = place.wishes;
    if (wishes.depth == 0) wishes.depth = std::round(wishes.width / kWidthOverDepth * 100) / 100;
    if (wishes.width == 0) wishes.width = std::round(wishes.depth / kWidthOverDepth * 100) / 100;
  }
  // A dining area has a dining table, though the text may not say so.
  for (const auto& [place, zone] : zones_) {
    const std::vector<facts::Content> has = lexicon_.facts.DescribePlace({zone}).has;
    std::vector<Wishes::Wanted>& with = places_[place].wishes.with;
    const auto named = [&](const Wishes::Wanted& wanted) {
      return wanted.name.ends_with(SplitWords(has[0].thing).back());
    };
    if (!has.empty() && std::ranges::none_of(with, named)) with.push_back({has[0].thing});
  }
  // A text that names things is not refused for how it names their room: "dinning room".
  std::vector<std::string>& words = places_[0].place_words;
  if (!places_[0].wishes.with.empty() && words.size() > 1 && !building_ &&
      !FindPlace(lexicon_, words).ok() &&
      !Respell(absl::StrJoin(words.end() - 2, words.end(), " "))) {
    for (const std::string& word : std::exchange(words, {"room"}))
      AddName(places_[0].ignored_words, word);
    vague_ = true;
  }
  if (vague_) GuessRoom(places_[0]);
  if (places_.size() == 1 && (places_[0].count <= 1 || building_)) return std::move(places_[0]);
  Prompt whole = {
      .place_words = around_, .direction = places_[0].direction, .storeys = places_[0].storeys};
  if (building_) {
    whole = std::move(places_[0]);
    places_.erase(places_.begin());
    for (Prompt& room : places_) {
      std::erase(room.adjoins, 0);
      for (int& other : room.adjoins) --other;
      if (room.per && --*room.per < 0) room.per.reset();
    }
  }
  whole.rooms = std::move(places_);
  return whole;
}

}  // namespace diorama::expander
