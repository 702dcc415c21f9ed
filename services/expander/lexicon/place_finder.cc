#include "services/expander/lexicon/place_finder.h"

#include <algorithm>
#include <map>
#include <optional>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/words.h"
#include "services/expander/building/building_finder.h"
#include "services/expander/lexicon/thing_identity.h"

namespace diorama::expander {
namespace {

using Role = Landmark::Role;

// A thing that is in more places than this is no hint of any.
constexpr size_t kFewHomes = 3;
constexpr size_t kMaxNameWords = 5;
// A definition says first what kind of place it is, or in which it lies; later it strays.
constexpr size_t kGenusWords = 8;

struct Reading {
  std::string lemma;
  Sense sense = kNoSense;  // Set if it is indoors.
  bool outdoors = false;
};

// The first sense that is a place decides, but a word that mostly means a thing is that thing.
Reading ReadAsPlace(const Lexicon& lexicon, const std::string& name) {
  for (const std::string& lemma : lexicon.Lemmas(name)) {
    if (HasName(facts::kShellParts, lemma)) break;
    const std::vector<Sense> senses = lexicon.wordnet.Senses(lemma);
    for (const Sense sense : senses) {
      const Landmark* landmark = lexicon.Nearest(lexicon.landmarks.places, sense);
      if (landmark == nullptr) continue;
      if (landmark->role == Role::kNoPlace) {
        if (sense == senses.front()) break;
        continue;
      }
      if (sense != senses.front() && IdentifyThing(lexicon, lemma).objection.empty()) break;
      if (landmark->role == Role::kOutdoors) {
        return {.lemma = lemma, .outdoors = sense == senses.front() || sense == senses[1]};
      }
      return {lemma, sense};
    }
  }
  return {};
}

std::optional<std::string> KnownAs(const Lexicon& lexicon, Sense sense) {
  for (const std::string& name : lexicon.wordnet.Names(sense)) {
    const auto* known = lexicon.FindConcrete(lexicon.facts.places(), name);
    if (known != nullptr && IndoorSense(lexicon, name) == sense) return known->name();
  }
  return std::nullopt;
}

std::optional<std::string> NamedInGloss(const Lexicon& lexicon, Sense sense) {
  const std::vector<std::string> words = GlossWords(lexicon.wordnet, sense);
  for (size_t i = 0; i < std::min(words.size(), kGenusWords); ++i) {
    const std::string pair = i + 1 < words.size() ? words[i] + " " + words[i + 1] : "";
    for (const std::string& name : {pair, words[i]}) {
      const auto* known = lexicon.facts.places().Find(name);
      if (known != nullptr && !known->abstract()) return known->name();
    }
  }
  return std::nullopt;
}

// The nearest place with facts, on the way up from an indoor sense.
std::string NearestKnown(const Lexicon& lexicon, const Reading& reading) {
  for (const Sense step : lexicon.WithAncestors(reading.sense)) {
    const Landmark* landmark = Landmarks::At(lexicon.landmarks.places, step);
    if (landmark == nullptr) {
      if (const auto known = KnownAs(lexicon, step)) return *known;
    } else if (landmark->role == Role::kPlace || step == reading.sense) {
      return landmark->like;
    } else {
      const std::string head = reading.lemma.substr(reading.lemma.rfind(' ') + 1);
      if (const auto* known = lexicon.FindConcrete(lexicon.facts.places(), head))
        return known->name();
      return NamedInGloss(lexicon, reading.sense).value_or(landmark->like);
    }
  }
  return "";
}

// What imported edges say that `name` is, or is a kind of, if that has facts.
std::optional<std::string> KnownByEdges(const Lexicon& lexicon, const std::string& name) {
  for (const Link link : {Link::kSynonym, Link::kIsA}) {
    std::vector<Edge> edges = lexicon.edges.From(name, link);
    absl::c_stable_sort(edges, [](const Edge& a, const Edge& b) { return a.weight > b.weight; });
    for (const Edge& edge : edges) {
      const std::string broader(edge.end);
      if (const auto* known = lexicon.FindConcrete(lexicon.facts.places(), broader)) {
        return known->name();
      }
      const Reading reading = ReadAsPlace(lexicon, broader);
      const bool usual = lexicon.wordnet.NthSense(reading.lemma, 1) == reading.sense;
      if (reading.sense != kNoSense && usual) return NearestKnown(lexicon, reading);
    }
  }
  return std::nullopt;
}

// Whether imported edges put things in a word that means nothing else. ConceptNet has them in
// "refridgerator" too.
bool HoldsThings(const Lexicon& lexicon, const std::string& word) {
  return !absl::StrContains(word, ' ') && !lexicon.edges.To(word, Link::kAtLocation).empty() &&
         !PlainRoom(lexicon).empty() && lexicon.Find(lexicon.facts.things(), word) == nullptr &&
         Suggest(word, lexicon.facts.things().AllNames()).empty() &&
         Suggest(word, lexicon.facts.places().AllNames()).empty();
}

std::optional<PlaceMatch> Match(const Lexicon& lexicon, const std::string& name) {
  const facts::Catalog& places = lexicon.facts.places();
  const auto* known = lexicon.FindConcrete(places, name);
  // "bed room", "class-room".
  if (!known) known = lexicon.FindConcrete(places, absl::StrReplaceAll(NameKey(name), {{" ", ""}}));
  if (known != nullptr)
    return PlaceMatch{known->name(), known->name(), IndoorSense(lexicon, known->name())};

  const Reading reading = ReadAsPlace(lexicon, name);
  if (reading.sense != kNoSense) {
    return PlaceMatch{reading.lemma, NearestKnown(lexicon, reading), reading.sense};
  }
  if (const auto room = MainRoomOf(lexicon, name)) return Match(lexicon, *room);
  if (!lexicon.Lemmas(name).empty()) return std::nullopt;
  if (const auto like = KnownByEdges(lexicon, name)) return PlaceMatch{name, *like};
  if (HoldsThings(lexicon, name)) return PlaceMatch{name, PlainRoom(lexicon)};
  return std::nullopt;
}

// The family of places that `head` stands for, if it says no more than that: "room", "shop".
const facts::Catalog::Item* FamilyOf(const Lexicon& lexicon, const PlaceMatch& head) {
  for (const std::string& name : lexicon.wordnet.Names(head.sense)) {
    const auto* family = lexicon.facts.places().Find(name);
    if (family != nullptr && family->abstract()) return family;
  }
  return nullptr;
}

// The broadest family covers every place, whether or not it inherits from it.
bool IsIn(const facts::Catalog::Item& place, const facts::Catalog::Item* family) {
  return family->lineage.empty() || absl::c_linear_search(place.lineage, family);
}

// The one place of `family` whose name starts with `word`. Null if there are none or several.
const facts::Catalog::Item* OnlyNamedFor(const Lexicon& lexicon, const std::string& word,
                                         const facts::Catalog::Item* family) {
  const facts::Catalog::Item* only = nullptr;
  const std::string start = word + " ";
  const auto named = [&](const std::string& name) { return name.starts_with(start); };
  for (const facts::Catalog::Item& place : lexicon.facts.places().items()) {
    if (!named(place.name()) && absl::c_none_of(place.synonyms, named)) continue;
    if (only != nullptr || place.abstract()) return nullptr;
    if (IsIn(place, family)) only = &place;
  }
  return only;
}

// What `word` before the place `noun` makes of it, if that is a known place.
std::optional<PlaceMatch> MatchCompound(const Lexicon& lexicon, const std::string& word,
                                        const std::string& noun, const PlaceMatch& head) {
  const facts::Catalog& places = lexicon.facts.places();
  const std::string key = NameKey(word);
  std::vector<std::string> stems = lexicon.wordnet.Singulars(key);
  stems.insert(stems.begin(), {key, key + "s"});
  const facts::Catalog::Item* family = FamilyOf(lexicon, head);
  const auto nouns = family != nullptr ? lexicon.wordnet.Names(head.sense) : std::vector{noun};

  // Another spelling: "children room", "butchers store".
  for (const std::string& stem : stems) {
    for (const std::string& other : nouns) {
      const auto* known = lexicon.FindConcrete(places, absl::StrCat(stem, " ", other));
      if (known != nullptr) return Match(lexicon, known->name());
    }
  }
  if (family == nullptr) return std::nullopt;
  // A bakery shop is a bakery, but a museum shop is no museum.
  for (const std::string& stem : stems) {
    const auto* known = lexicon.FindConcrete(places, stem);
    if (known != nullptr && IsIn(*known, family)) {
      return Match(lexicon, known->name());
    }
  }
  // A yoga room is like a yoga studio. A room that is named for a thing just has that thing.
  if (!IdentifyThing(lexicon, word).name.empty()) return std::nullopt;
  const auto* like = OnlyNamedFor(lexicon, word, family);
  if (like == nullptr) return std::nullopt;
  return PlaceMatch{absl::StrCat(word, " ", noun), like->name()};
}

std::string Cure(const Lexicon& lexicon, const std::string& words) {
  std::vector<std::string> known = lexicon.facts.places().AllNames();
  std::erase_if(known, [&](const std::string& name) {
    return lexicon.facts.places().Find(name)->abstract();
  });
  std::vector<std::string> near = Suggest(words, known);
  if (near.empty()) near = Suggest(words.substr(words.rfind(' ') + 1), known);
  return near.empty() ? TrySomePlaces(lexicon) : DidYouMean(near);
}

absl::Status Unknown(const Lexicon& lexicon, const std::string& words) {
  return absl::NotFoundError(
      absl::StrCat("no place is called ", Quoted(words), Cure(lexicon, words)));
}

// For a noun that `words` end in.
absl::Status NoPlace(const Lexicon& lexicon, const std::string& noun, const std::string& words) {
  if (ReadAsPlace(lexicon, noun).outdoors) {
    absl::Status refusal = absl::NotFoundError(absl::StrCat(
        Quoted(noun), " is outdoors, and so no room or building; leave out the extent"));
    refusal.SetPayload(kOutdoors, {});
    return refusal;
  }
  const ThingIdentity thing = IdentifyThing(lexicon, noun);
  if (!thing.objection.empty()) {
    return absl::NotFoundError(
        absl::StrCat(Quoted(noun), " is no place that Diorama knows", Cure(lexicon, words)));
  }
  std::map<std::string, double> homes;
  for (const facts::Catalog::Item& place : lexicon.facts.places().items()) {
    if (place.abstract()) continue;
    for (const facts::Content& had : lexicon.facts.DescribePlace({place.name()}).has) {
      if (had.thing == thing.name)
        homes[place.name()] = std::max(homes[place.name()], had.likelihood);
    }
  }
  const auto likeliest =
      std::ranges::max_element(homes, {}, [](const auto& in) { return in.second; });
  const std::string home = homes.empty() || homes.size() > kFewHomes ? "room" : likeliest->first;
  return absl::NotFoundError(absl::StrCat(Quoted(noun), " is a thing, not a place; try ",
                                          Quoted(absl::StrCat(home, " with ", WithArticle(noun)))));
}

// Whether the words are likelier a known place misspelt ("dinning room") than a new kind of one.
bool LooksMisspelt(const Lexicon& lexicon, const std::string& before, const PlaceMatch& match) {
  if (!lexicon.Lemmas(before).empty() || absl::StrContains(before, "'")) return false;
  const std::string whole = absl::StrCat(before, " ", match.name);
  return absl::c_any_of(
      Suggest(whole, lexicon.facts.places().AllNames()), [&](const std::string& near) {
        return EditDistance(whole, near) == 1 && absl::EndsWith(near, " " + match.name);
      });
}

}  // namespace

std::string PlainRoom(const Lexicon& lexicon) {
  return NearestKnown(lexicon, ReadAsPlace(lexicon, "room"));
}

std::string TrySomePlaces(const Lexicon& lexicon) {
  // The places of which there are most kinds are the most familiar.
  std::map<std::string, int> kinds;
  for (const auto& place : lexicon.facts.places().items()) {
    for (const auto* broader : place.lineage) {
      if (!broader->abstract() && !place.abstract()) ++kinds[broader->name()];
    }
  }
  std::vector<std::pair<std::string, int>> places(kinds.begin(), kinds.end());
  absl::c_stable_sort(places, [](const auto& a, const auto& b) { return a.second > b.second; });
  if (places.size() < 2) return "";
  return absl::StrCat("; try a room such as ", Quoted(places[0].first), " or ",
                      Quoted(places[1].first));
}

absl::StatusOr<PlaceMatch> FindPlace(const Lexicon& lexicon,
                                     const std::vector<std::string>& words) {
  const std::string whole = absl::StrJoin(words, " ");
  for (auto end = words.end(); end != words.begin(); --end) {
    auto start = end - std::min<ptrdiff_t>(end - words.begin(), kMaxNameWords);
    for (; start != end; ++start) {
      const std::string name = absl::StrJoin(start, end, " ");
      std::optional<PlaceMatch> match = Match(lexicon, name);
      // "the butcher's"
      if (absl::string_view owner = name;
          !match && end == words.end() && absl::ConsumeSuffix(&owner, "'s")) {
        match = Match(lexicon, absl::StrCat(owner, " shop"));
      }
      if (match && start != words.begin()) {
        if (auto compound = MatchCompound(lexicon, *(start - 1), name, *match)) {
          match = std::move(compound);
          --start;
        } else if (LooksMisspelt(lexicon, *(start - 1), *match)) {
          return Unknown(lexicon, absl::StrJoin(start - 1, end, " "));
        }
      }
      if (match) {
        match->other_words.assign(words.begin(), start);
        match->other_words.insert(match->other_words.end(), end, words.end());
        return *match;
      }
      // The last noun is what the words are about: a kitchen sink is no kitchen.
      if (!lexicon.Lemmas(name).empty() || lexicon.Find(lexicon.facts.things(), name)) {
        return NoPlace(lexicon, name, whole);
      }
    }
  }
  return Unknown(lexicon, whole);
}

bool IsPlace(const Lexicon& lexicon, const std::string& name) {
  return Match(lexicon, name).has_value();
}

bool UsuallyMeansARoom(const Lexicon& lexicon, const std::string& name) {
  const facts::Catalog& places = lexicon.facts.places();
  if (lexicon.Find(lexicon.facts.things(), name) == nullptr) {
    return lexicon.Find(places, name) != nullptr;
  }
  const auto* head = places.Find(name.substr(name.rfind(' ') + 1));
  if (head != nullptr && head->abstract()) return true;
  // A toilet is a room too, but it has a sense in which it is a thing.
  const Landmark* usual =
      lexicon.Nearest(lexicon.landmarks.places, lexicon.wordnet.NthSense(name, 1));
  return usual != nullptr && !usual->like.empty() && !MayMeanAThing(lexicon, name);
}

Sense IndoorSense(const Lexicon& lexicon, const std::string& name) {
  return ReadAsPlace(lexicon, name).sense;
}

std::vector<std::string> GlossWords(const WordNet& wordnet, Sense sense) {
  return absl::StrSplit(NormalizeName(wordnet.Gloss(sense)), absl::ByAnyChar(" ,;:().`"),
                        absl::SkipEmpty());
}

}  // namespace diorama::expander
