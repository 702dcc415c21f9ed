#include "services/expander/building/building_finder.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "common/facts/building_entries.h"
#include "common/status.h"
#include "common/words.h"
#include "services/expander/lexicon/place_finder.h"

namespace diorama::expander {
namespace {

using Item = facts::Catalog::Item;

constexpr ptrdiff_t kMaxNameWords = 5;
// What answers for a room of no known kind.
constexpr char kAnyRoom[] = "room";

const Item* EntryFor(const Lexicon& lexicon, const std::string& name) {
  const facts::Catalog& places = lexicon.facts.places();
  if (const Item* entry = places.Find(facts::BuildingEntry(name))) return entry;
  for (const std::string& singular : lexicon.wordnet.Singulars(name)) {
    if (const Item* entry = places.Find(facts::BuildingEntry(singular))) return entry;
  }
  return nullptr;
}

bool ByDefault(const Lexicon& lexicon, const Item& entry) {
  return lexicon.facts.DescribePlace({entry.name()}).is_building.value_or(true);
}

// The sense in which WordNet has `name` as a place, or else its commonest.
Sense SenseOf(const Lexicon& lexicon, const std::string& name) {
  if (const Sense indoors = IndoorSense(lexicon, name); indoors != kNoSense) return indoors;
  const std::vector<std::string> lemmas = lexicon.Lemmas(name);
  return lemmas.empty() ? kNoSense : lexicon.wordnet.NthSense(lemmas.front(), 1);
}

// The nearest building with facts that WordNet has `name` as a kind of, unless a room with facts is
// nearer. `steps` gets the senses on the way there.
const Item* EntryByKind(const Lexicon& lexicon, const std::string& name,
                        std::vector<Sense>& steps) {
  const facts::Catalog& places = lexicon.facts.places();
  const Sense sense = SenseOf(lexicon, name);
  if (sense == kNoSense || lexicon.FindConcrete(places, name) != nullptr ||
      lexicon.Find(lexicon.facts.things(), name) != nullptr) {
    return nullptr;
  }
  for (const Sense step : lexicon.WithAncestors(sense)) {
    for (const std::string& broader : lexicon.wordnet.Names(step)) {
      const Item* entry = places.Find(facts::BuildingEntry(broader));
      if ((entry == nullptr && places.Find(broader) == nullptr) ||
          SenseOf(lexicon, broader) != step) {
        continue;
      }
      return entry != nullptr && ByDefault(lexicon, *entry) ? entry : nullptr;
    }
    steps.push_back(step);
  }
  return nullptr;
}

std::vector<std::string> RoomsAmongParts(const Lexicon& lexicon, const std::vector<Sense>& wholes) {
  std::vector<std::string> rooms;
  for (const Sense whole : wholes) {
    for (const Sense part : lexicon.wordnet.Parts(whole)) {
      const std::string name = lexicon.wordnet.Names(part).front();
      if (IndoorSense(lexicon, name) == part && !IsBuilding(lexicon, name)) AddName(rooms, name);
    }
  }
  return rooms;
}

std::optional<BuildingMatch> Match(const Lexicon& lexicon, const std::string& name) {
  if (const Item* entry = EntryFor(lexicon, name)) {
    if (!ByDefault(lexicon, *entry)) return std::nullopt;
    return BuildingMatch{NameOfBuilding(entry->name()), entry->name(), true};
  }
  std::vector<Sense> steps;
  const Item* entry = EntryByKind(lexicon, name, steps);
  if (entry == nullptr) return std::nullopt;
  BuildingMatch match = {lexicon.Lemmas(name).front(), entry->name(), true};
  match.parts = RoomsAmongParts(lexicon, steps);
  // Of a building in general, its own name says more than the facts do.
  if (entry->lineage.empty() && IndoorSense(lexicon, name) != kNoSense) {
    match.itself = SplitWords(name);
  }
  return match;
}

absl::StatusOr<BuildingMatch> AroundRoom(const Lexicon& lexicon,
                                         const std::vector<std::string>& words) {
  ASSIGN_OR_RETURN(PlaceMatch room, FindPlace(lexicon, words));
  std::vector<std::string> kinds = {room.name, room.like};
  if (const Item* place = lexicon.facts.places().Find(room.like)) {
    for (const Item* broader : place->lineage) kinds.push_back(broader->name());
  }
  kinds.emplace_back(kAnyRoom);
  BuildingMatch match = {.name = room.name, .itself = words};
  for (const std::string& word : room.other_words) std::erase(match.itself, word);
  match.other_words = std::move(room.other_words);
  for (const std::string& kind : kinds) {
    if (const Item* entry = lexicon.facts.places().Find(facts::BuildingEntry(kind))) {
      match.entry = entry->name();
      break;
    }
  }
  return match;
}

}  // namespace

absl::StatusOr<BuildingMatch> FindBuilding(const Lexicon& lexicon,
                                           const std::vector<std::string>& words) {
  // The name is found as FindPlace finds it, so that a tea house is no house.
  for (auto end = words.end(); end != words.begin(); --end) {
    for (auto start = end - std::min(end - words.begin(), kMaxNameWords); start != end; ++start) {
      const std::string name = absl::StrJoin(start, end, " ");
      if (std::optional<BuildingMatch> match = Match(lexicon, name)) {
        match->other_words.assign(words.begin(), start);
        match->other_words.insert(match->other_words.end(), end, words.end());
        return *std::move(match);
      }
      if (IsPlace(lexicon, name) || !lexicon.Lemmas(name).empty()) {
        return AroundRoom(lexicon, words);
      }
    }
  }
  return AroundRoom(lexicon, words);
}

bool IsBuilding(const Lexicon& lexicon, const std::string& name) {
  if (const Item* entry = EntryFor(lexicon, name)) return ByDefault(lexicon, *entry);
  std::vector<Sense> steps;
  return EntryByKind(lexicon, name, steps) != nullptr;
}

std::optional<std::string> MainRoomOf(const Lexicon& lexicon, const std::string& name) {
  const Item* entry = EntryFor(lexicon, name);
  std::vector<Sense> steps;
  if (entry == nullptr) entry = EntryByKind(lexicon, name, steps);
  if (entry == nullptr) return std::nullopt;
  for (const facts::Content& room : lexicon.facts.DescribePlace({entry->name()}).rooms) {
    if (const Item* place = lexicon.facts.places().Find(room.thing)) return place->name();
  }
  return std::nullopt;
}

std::vector<std::string> KnownBuildings(const facts::Facts& facts) {
  std::vector<std::string> names;
  for (const Item& item : facts.places().items()) {
    if (item.abstract() && item.name().starts_with(facts::kWhole) &&
        !absl::StrContains(item.name(), '/') &&
        facts.DescribePlace({item.name()}).is_building.value_or(true)) {
      names.push_back(NameOfBuilding(item.name()));
    }
  }
  std::ranges::sort(names);
  return names;
}

std::string NameOfBuilding(const std::string& entry) {
  return entry.starts_with(facts::kWhole) ? entry.substr(sizeof(facts::kWhole) - 1) : entry;
}

}  // namespace diorama::expander
