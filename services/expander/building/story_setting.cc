#include "services/expander/building/story_setting.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "absl/strings/str_split.h"
#include "common/facts/building_entries.h"
#include "common/words.h"
#include "services/expander/building/building_finder.h"

namespace diorama::expander {
namespace {

using Item = facts::Catalog::Item;
using WordSet = std::set<std::string>;

constexpr char kStyle[] = " style";
// Votes for a period. A room or a thing has one, and a period needs as many as a word has.
constexpr int kWordVotes = 2;
// A thing that went out of use before this year dates a story.
constexpr double kLivingMemory = 1930;
// The merit of a building, beside 1 for each of the story's rooms that it has.
constexpr double kInTitle = 3;
constexpr double kIsLocation = 1.25;
constexpr double kOfThePeriod = 1.5;
constexpr double kRoomByWord = 0.75;   // Its "great hall" may be the story's "hall".
constexpr double kSpareRoom = -0.02;   // Of two that have the same rooms, the smaller wins.
constexpr double kNarrowness = -1e-4;  // And then the broader kind.
constexpr double kGrandeur = -0.3;     // A period or wealth that nothing in the story calls for.
constexpr double kLeastMerit = 1.2;

// Each word of a PDDL name, and each pair of words.
void AddWords(const std::string& name, WordSet& words) {
  const std::vector<std::string> parts =
      absl::StrSplit(name, absl::ByAnyChar("-_ 0123456789"), absl::SkipEmpty());
  for (size_t i = 0; i < parts.size(); ++i) {
    words.insert(parts[i]);
    if (i > 0) words.insert(parts[i - 1] + " " + parts[i]);
  }
}

WordSet TitleOf(const v1::Cast& cast) {
  WordSet words;
  AddWords(cast.domain(), words);
  AddWords(cast.problem(), words);
  return words;
}

facts::Place StyleOf(const facts::Facts& facts, const std::string& word) {
  return facts.places().Find(word + kStyle) == nullptr ? facts::Place()
                                                       : facts.DescribePlace({word + kStyle});
}

// Its own, or that of one of its styles. `field` is the period or the wealth.
std::string Inherent(const facts::Facts& facts, const facts::Place& place,
                     std::vector<std::string> facts::Place::* field) {
  if (!(place.*field).empty()) return (place.*field).front();
  for (const std::string& style : place.styles) {
    const std::vector<std::string> its = StyleOf(facts, style).*field;
    if (!its.empty()) return its.front();
  }
  return "";
}

// When each kind of prop is found, where the facts say.
std::vector<facts::Range> YearsOfProps(const facts::Facts& facts, const v1::Cast& cast) {
  std::set<std::vector<std::string>> kinds;
  for (const v1::StoryThing& prop : cast.props()) {
    std::vector<std::string> names = {prop.category()};
    names.insert(names.end(), prop.types().begin(), prop.types().end());
    kinds.insert(std::move(names));
  }
  std::vector<facts::Range> years;
  for (const std::vector<std::string>& names : kinds) {
    if (const std::optional<facts::Range> own = facts.DescribeThing(names).years)
      years.push_back(*own);
  }
  return years;
}

// An old thing may last, but none comes before its time.
bool Allows(const facts::Facts& facts, const std::string& period,
            const std::vector<facts::Range>& props) {
  const std::optional<facts::Range> years = StyleOf(facts, period).years;
  return !years ||
         std::ranges::none_of(props, [&](const auto& prop) { return prop.low > years->high; });
}

// 1 if the building has that very room, less if it has one of that name, and else 0.
double Match(const facts::Facts& facts, const std::vector<std::string>& own,
             const StoryRoom& room) {
  const auto is_called = [&](const std::string& name) {
    return name == room.word || name.ends_with(" " + room.word);
  };
  const auto is_place = [&](const Item* broader) { return broader->name() == room.place; };
  double best = 0;
  for (const std::string& name : own) {
    const Item* item = facts.places().Find(name);
    if (item == nullptr) continue;
    if (is_place(item)) return 1;
    if (is_called(name) || std::ranges::any_of(item->synonyms, is_called) ||
        std::ranges::any_of(item->lineage, is_place)) {
      best = kRoomByWord;
    }
  }
  return best;
}

double MeritOfRooms(const facts::Facts& facts, const facts::Place& building,
                    const std::vector<StoryRoom>& rooms) {
  std::vector<std::string> own = building.entrance;
  for (const facts::Content& line : building.rooms) {
    if (line.amount.high == 0) continue;
    own.push_back(line.thing);
    own.insert(own.end(), line.alternatives.begin(), line.alternatives.end());
  }
  double merit = kSpareRoom * static_cast<double>(own.size());
  WordSet seen;
  for (const StoryRoom& room : rooms) {
    if (seen.insert(room.word).second) merit += Match(facts, own, room);
  }
  return merit;
}

}  // namespace

std::string PeriodOfStory(const Lexicon& lexicon, const v1::Cast& cast,
                          const std::vector<StoryRoom>& rooms) {
  const facts::Facts& facts = lexicon.facts;
  WordSet words = TitleOf(cast);
  for (const v1::StoryThing& character : cast.characters()) {
    AddWords(character.name(), words);
    AddWords(character.prefab(), words);
    for (const std::string& type : character.types()) AddWords(type, words);
  }
  WordSet places;
  for (const StoryRoom& room : rooms) {
    places.insert(room.place);
    AddWords(room.space->id(), words);
  }
  std::map<std::string, int> votes;
  for (const std::string& word : words) {
    for (const std::string& period : StyleOf(facts, word).period) votes[period] += kWordVotes;
  }
  for (const std::string& place : places) {
    for (const std::string& period : facts.DescribePlace({place}).period) {
      votes[period] += places.size() <= kWordVotes ? kWordVotes : 1;
    }
  }
  const std::vector<facts::Range> props = YearsOfProps(facts, cast);
  std::string best;
  int most = kWordVotes - 1;
  for (auto [period, count] : votes) {
    const facts::Range years = StyleOf(facts, period).years.value_or(facts::Range{});
    count += static_cast<int>(std::ranges::count_if(props, [&](const facts::Range& prop) {
      return prop.high < kLivingMemory && prop.high >= years.low;
    }));
    if (count > most && Allows(facts, period, props)) best = period, most = count;
  }
  return best;
}

std::string BuildingOfStory(const Lexicon& lexicon, const v1::Cast& cast,
                            const std::vector<StoryRoom>& rooms, const std::string& period) {
  const facts::Facts& facts = lexicon.facts;
  std::map<std::string, double> merits;
  for (const std::string& name : KnownBuildings(facts)) merits[name] = 0;
  const auto vote = [&](const WordSet& words, double merit) {
    for (const std::string& word : words) {
      if (const Item* entry = facts.places().Find(facts::BuildingEntry(word)))
        merits[NameOfBuilding(entry->name())] += merit;
    }
  };
  vote(TitleOf(cast), kInTitle);
  WordSet locations;
  for (const StoryRoom& room : rooms) AddWords(room.space->id(), locations);
  std::erase_if(locations, [&](const std::string& word) { return !merits.contains(word); });
  vote(locations, kIsLocation);

  const std::vector<facts::Range> props = YearsOfProps(facts, cast);
  std::string best;
  double most = kLeastMerit;
  for (auto [name, merit] : merits) {
    const facts::Place building = facts.DescribePlace({facts::BuildingEntry(name)});
    const std::string its = Inherent(facts, building, &facts::Place::period);
    const bool is_named = merit >= kInTitle;
    if (!its.empty() && !is_named && (period.empty() ? !Allows(facts, its, props) : its != period))
      continue;
    if (!its.empty()) merit += its == period ? kOfThePeriod : kGrandeur;
    if (!Inherent(facts, building, &facts::Place::wealth).empty()) merit += kGrandeur;
    merit += MeritOfRooms(facts, building, rooms);
    merit += kNarrowness *
             static_cast<double>(facts.places().Find(facts::BuildingEntry(name))->lineage.size());
    if (merit > most) best = name, most = merit;
  }
  return best;
}

}  // namespace diorama::expander
