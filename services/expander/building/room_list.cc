#include "services/expander/building/room_list.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "common/facts/building_entries.h"
#include "common/random.h"
#include "common/space/room_message.h"
#include "common/status.h"
#include "common/words.h"
#include "services/expander/lexicon/place_finder.h"

namespace diorama::expander {
namespace {

using Item = facts::Catalog::Item;

constexpr facts::Range kPlainArea = {16, 24};
// A building that may have more storeys gets one for each so many rooms.
constexpr int kRoomsOfStorey = 14;
// An upper storey has at least this share of the floor that must be on the ground.
constexpr double kLeastUpperShare = 0.7;
// m². A bathroom or closet is not repeated past its usual number only to fill a floor.
constexpr double kLeastFiller = 10;
// For "bedrooms", where the building has no usual number of them.
constexpr int kSome = 2;
// The word for the rooms of which a building has most: "a hotel with 20 rooms".
constexpr char kRoom[] = "room";

// So many rooms of one kind, which has the same index in RoomList::kinds.
struct Group {
  facts::Content line;  // What is typical, if anything is.
  int count = 0;        // For each of `per`, if that is set.
  std::optional<int> per;
  const Prompt* said = nullptr;
  std::vector<int> rooms;
};

bool MayBeOn(const RoomKind& kind, v1::Use::Level level) {
  return kind.facts.levels.empty() || absl::c_linear_search(kind.facts.levels, level);
}

bool IsOnlyOn(const RoomKind& kind, v1::Use::Level level) {
  return kind.facts.levels == std::vector<int>{level};
}

bool MayBeUpstairs(const RoomKind& kind) {
  return MayBeOn(kind, v1::Use::UPPER) || MayBeOn(kind, v1::Use::TOP);
}

bool EndsInWords(const std::string& name, const std::string& words) {
  return name == words || name.ends_with(" " + words);
}

v1::Use UseOf(const facts::Place& place) {
  v1::Use use;
  if (!place.access.empty()) use.set_access(static_cast<v1::Use::Access>(place.access.front()));
  const bool has_windows = !place.glazing || place.glazing->high > 0;
  use.set_daylight(has_windows && place.daylight.value_or(true));
  use.set_through(place.through.value_or(use.access() == v1::Use::CIRCULATION));
  for (const int level : place.levels) use.add_levels(static_cast<v1::Use::Level>(level));
  return use;
}

class Lister {
 public:
  Lister(const Lexicon& lexicon, const BuildingOrder& order)
      : lexicon_(lexicon), order_(order), lines_(order.facts.rooms) {}

  absl::StatusOr<RoomList> List() && {
    for (const std::string& part : order_.match.parts) lines_.push_back({.thing = part});
    for (const std::string& door : order_.facts.entrance) {
      if (absl::c_any_of(lines_, [&](const auto& line) { return line.thing == door; })) break;
      if (door == order_.facts.entrance.back()) lines_.push_back({.thing = door});
    }
    // With no building named, a caller's kitchen is just a kitchen.
    if (!order_.given.empty() && !order_.match.by_default && order_.match.itself.empty()) {
      lines_.clear();
    }
    taken_.resize(lines_.size());
    RETURN_IF_ERROR(TakeGiven());
    RETURN_IF_ERROR(TakeStated());
    if (order_.typical) RETURN_IF_ERROR(TakeTypical());
    RETURN_IF_ERROR(ChooseStoreys());
    CountRooms();
    if (order_.typical) FillStoreys();
    RETURN_IF_ERROR(MakeRooms());
    NameRooms();
    Connect();
    ChooseEntrance();
    return std::move(list_);
  }

 private:
  const Item* PlaceCalled(const std::string& name) const {
    return lexicon_.FindConcrete(lexicon_.facts.places(), name);
  }

  // How well the typical room `place` answers to what was said: 2 if it is that, 1 if it is a kind.
  int Answers(const std::string& place, const std::string& word, const PlaceMatch& said) const {
    const Item* item = PlaceCalled(place);
    if (item == nullptr) return 0;
    if (item->name() == said.name) return 2;
    const auto is_called = [&](const std::string& name) { return EndsInWords(name, word); };
    const auto is_said = [&](const Item* broader) { return broader->name() == said.name; };
    return word != kRoom && (is_called(item->name()) || absl::c_any_of(item->lineage, is_said) ||
                             absl::c_any_of(item->synonyms, is_called));
  }

  // The words of a room's name, in the singular.
  std::string NameIn(const Prompt& words, const PlaceMatch& match) const {
    std::vector<std::string> own = words.place_words;
    for (const std::string& word : match.other_words) std::erase(own, word);
    const std::string name = absl::StrJoin(own, " ");
    for (const std::string& singular : lexicon_.wordnet.Singulars(name)) {
      if (singular == match.name || lexicon_.facts.places().Find(singular)) return singular;
    }
    return name;
  }

  int AddKind(Prompt words, const std::string& name, const std::string& place, bool stated) {
    std::vector<std::string> layers;
    const auto add_layer = [&](const std::string& building) {
      const std::string entry = facts::RoomEntry(building, place);
      if (lexicon_.facts.places().Find(entry) != nullptr) layers.push_back(entry);
    };
    add_layer(order_.facts.name);
    absl::c_for_each(order_.facts.lineage, add_layer);
    RoomKind kind = {std::move(words), name, lexicon_.facts.DescribePlace({place})};
    kind.stated = stated;
    if (!layers.empty()) {
      facts::Place here = lexicon_.facts.DescribePlace(layers);
      kind.scale = UsualArea(here) / UsualArea(kind.facts);
      here.name = std::move(kind.facts.name);
      here.area = kind.facts.area;
      kind.facts = std::move(here);
    }
    list_.kinds.push_back(std::move(kind));
    groups_.emplace_back();
    return static_cast<int>(groups_.size()) - 1;
  }

  // The typical room that answers best to a name, and of those the one that there are most of. All
  // that answer give way to it.
  std::optional<size_t> TakeLines(const std::string& word, const PlaceMatch& match) {
    std::optional<size_t> best;
    std::pair<int, double> best_merit;
    for (size_t i = 0; i < lines_.size(); ++i) {
      const facts::Content& line = lines_[i];
      const bool numerous = word == kRoom && order_.given.empty() && line.amount.high > 1 &&
                            (line.per.empty() || line.per == facts::kStorey);
      const std::pair merit(numerous ? 1 : Answers(line.thing, word, match), line.amount.high);
      if (merit.first == 0) continue;
      if (!numerous) taken_[i] = true;
      if (merit <= best_merit) continue;
      best = i;
      best_merit = merit;
    }
    if (best) taken_[*best] = true;
    return best;
  }

  // A room that a person named, which is furnished as the building's own kind of it.
  absl::StatusOr<int> AddNamed(Prompt words, bool keeps_name) {
    ASSIGN_OR_RETURN(const PlaceMatch match, FindPlace(lexicon_, words.place_words));
    const std::string word = NameIn(words, match);
    const std::optional<size_t> best = TakeLines(word, match);
    std::string name = match.name;
    std::string place = match.like;
    if (best) {
      place = PlaceCalled(lines_[*best].thing)->name();
      // A hotel room may be called a bedroom, but a ship's cabin is no cottage.
      const bool is_meant = Answers(place, match.name, match) > 0 && word != kRoom;
      if (!is_meant || (EndsInWords(place, word) && !keeps_name)) name = place;
      words.like.clear();
      words.place_words = match.other_words;
      for (const std::string& part : SplitWords(place)) words.place_words.push_back(part);
    }
    const int index = AddKind(std::move(words), name, place, true);
    ids_[index] = word == kRoom ? name : word;
    if (best) groups_[index].line = lines_[*best];
    list_.kinds[index].is_renamed = best && name != place;
    return index;
  }

  absl::Status TakeGiven() {
    for (const GivenRoom& given : order_.given) {
      const absl::StatusOr<int> index = AddNamed(given.words, /*keeps_name=*/true);
      if (!index.ok()) {
        return {index.status().code(), absl::StrCat("the space ", Quoted(given.space->id()), ": ",
                                                    index.status().message())};
      }
      groups_[*index].rooms.push_back(static_cast<int>(list_.rooms.size()));
      list_.rooms.push_back({*index, *given.space});
    }
    return absl::OkStatus();
  }

  // What the prompt says of a room that the caller's plan has, it says of those spaces.
  std::optional<int> GivenAs(const Prompt& room) {
    const absl::StatusOr<PlaceMatch> match = FindPlace(lexicon_, room.place_words);
    std::optional<int> first;
    for (int i = 0; match.ok() && i < std::ssize(order_.given); ++i) {
      RoomKind& kind = list_.kinds[i];
      if (Answers(kind.facts.name, NameIn(room, *match), *match) == 0) continue;
      if (!first) first = i;
      if (!kind.words.wishes.with.empty()) continue;
      std::vector<std::string> place_words = std::move(kind.words.place_words);
      kind.words = room;
      kind.words.place_words = std::move(place_words);
    }
    return first;
  }

  absl::Status TakeStated() {
    for (const Prompt& room : order_.prompt.rooms) {
      if (const std::optional<int> given = GivenAs(room)) {
        stated_.push_back(*given);
        continue;
      }
      ASSIGN_OR_RETURN(stated_.emplace_back(), AddNamed(room, /*keeps_name=*/false));
      groups_.back().said = &room;
    }
    for (Group& group : groups_) {
      if (group.said == nullptr || !group.said->per) continue;
      const int per = stated_.at(*group.said->per);
      if (&groups_[per] != &group && !(groups_[per].said && groups_[per].said->per))
        group.per = per;
    }
    return absl::OkStatus();
  }

  bool IsRefused(const std::string& place) const {
    return absl::c_any_of(order_.prompt.wishes.without, [&](const std::string& phrase) {
      const Prompt words = {.place_words = SplitWords(phrase)};
      if (!IsPlace(lexicon_, phrase)) return false;
      const absl::StatusOr<PlaceMatch> match = FindPlace(lexicon_, words.place_words);
      return match.ok() && Answers(place, NameIn(words, *match), *match) > 0;
    });
  }

  // The room that the building is named for stands in for the typical one that it is a kind of.
  absl::Status TakeItself() {
    if (order_.match.itself.empty()) return absl::OkStatus();
    ASSIGN_OR_RETURN(const PlaceMatch match, FindPlace(lexicon_, order_.match.itself));
    const auto is_it = [&](const RoomKind& kind) { return kind.facts.name == match.like; };
    const bool is_stated = absl::c_any_of(list_.kinds, is_it);
    itself_ = is_stated
                  ? static_cast<int>(absl::c_find_if(list_.kinds, is_it) - list_.kinds.begin())
                  : AddKind({.place_words = order_.match.itself}, match.name, match.like, true);
    const facts::Place& place = list_.kinds[*itself_].facts;
    for (size_t i = 0; i < lines_.size(); ++i) {
      if (lines_[i].thing != place.name && !HasName(place.lineage, lines_[i].thing)) continue;
      if (!is_stated && !taken_[i]) groups_[*itself_].line = lines_[i];
      taken_[i] = true;
    }
    groups_[*itself_].line.likelihood = 1;
    return absl::OkStatus();
  }

  absl::Status TakeTypical() {
    RETURN_IF_ERROR(TakeItself());
    for (size_t i = 0; i < lines_.size(); ++i) {
      const facts::Content& line = lines_[i];
      if (taken_[i] || line.thing == facts::kItself || line.amount.high == 0) continue;
      const int choice = Draw("choice", line).Below(1 + static_cast<int>(line.alternatives.size()));
      const std::string& name = choice == 0 ? line.thing : line.alternatives[choice - 1];
      const Prompt words = {.place_words = SplitWords(name)};
      ASSIGN_OR_RETURN(const PlaceMatch match, FindPlace(lexicon_, words.place_words));
      const auto is_it = [&](const RoomKind& kind) { return kind.name == match.name; };
      if (IsRefused(match.like) || absl::c_any_of(list_.kinds, is_it)) continue;
      groups_[AddKind(words, match.name, match.like, false)].line = line;
    }
    for (Group& group : groups_) {
      const std::string& per = group.line.per;
      if (per.empty() || per == facts::kStorey || (group.said && group.said->count > 0)) continue;
      const auto owner =
          absl::c_find_if(groups_, [&](const Group& other) { return other.line.thing == per; });
      if (owner != groups_.end() && !owner->per && !group.per) {
        group.per = static_cast<int>(owner - groups_.begin());
      } else if (group.said == nullptr) {
        group.line.likelihood = 0;
      }
    }
    return absl::OkStatus();
  }

  Random Draw(const char* what, const facts::Content& line) const {
    return Random(order_.seed.value_or(0), absl::StrCat(what, " of ", line.thing));
  }

  // A small building takes the low end, and a large one the high.
  int Within(const char* what, const facts::Content& line, facts::Range range) const {
    const auto low = static_cast<int>(range.low);
    const auto high = static_cast<int>(range.high);
    if (order_.scale != 1) return order_.scale < 1 ? low : high;
    return order_.seed ? Draw(what, line).Between(low, high) : (low + high + 1) / 2;
  }

  // Whether no space of the caller's plan is, or must be, off the ground floor.
  bool IsPlanLevel() const {
    return absl::c_all_of(list_.rooms, [&](const ListedRoom& room) {
      if (room.space.has_storey()) return room.space.storey() == 0;
      const std::vector<int>& levels = list_.kinds[room.kind].facts.levels;
      return levels.empty() || (levels[0] != v1::Use::CELLAR && levels[0] != v1::Use::TOP);
    });
  }

  absl::Status ChooseStoreys() {
    const Prompt& prompt = order_.prompt;
    const facts::Range usual = order_.facts.storeys.value_or(facts::Range{1, 1});
    int highest = 0;
    int lowest = 0;
    int rooms = 0;
    for (size_t i = 0; i < groups_.size(); ++i) {
      const Prompt* said = groups_[i].said;
      if (said == nullptr) continue;
      rooms += std::clamp(said->count, 1, kMaxSpaces);
      if (said->storey) {
        highest = std::max(highest, *said->storey == kTopStorey ? 1 : *said->storey);
        lowest = std::min(lowest, *said->storey);
      } else if (const std::vector<int>& levels = list_.kinds[i].facts.levels; !levels.empty()) {
        if (levels.front() == v1::Use::CELLAR && !prompt.cellars) lowest = std::min(lowest, -1);
        if (levels.front() == v1::Use::TOP && prompt.storeys == 0) highest = std::max(highest, 1);
      }
    }
    list_.storeys = prompt.storeys;
    list_.cellars = std::max(prompt.cellars.value_or(0), -lowest);
    if (prompt.storeys == 0 && order_.typical) {
      const int needed = usual.high > 1 ? std::min(1 + rooms / kRoomsOfStorey, kMaxStoreys) : 1;
      list_.storeys = std::max({Within("storeys", {}, usual), highest + 1, needed});
    } else if (prompt.storeys == 0 && IsPlanLevel() &&
               rooms + std::ssize(order_.given) <= kRoomsOfStorey) {
      list_.storeys = highest + 1;
    }
    if (!prompt.cellars && order_.typical && order_.facts.cellars) {
      list_.cellars = std::max(list_.cellars, Within("cellars", {}, *order_.facts.cellars));
    }
    const auto is_high = [&](const Group& group) {
      return group.said && group.said->storey != kTopStorey && group.said->storey >= prompt.storeys;
    };
    if (prompt.storeys > 0 && absl::c_any_of(groups_, is_high)) {
      return Invalid("a room is on storey ", highest, ", counting the ground floor as 0, and the ",
                     "building has only ", Counted(prompt.storeys, "storey"), "; ask for more");
    }
    RETURN_IF_ERROR(
        CheckRange("the number of storeys", std::max(list_.storeys, 1), 1, kMaxStoreys));
    return CheckRange("the number of cellars", list_.cellars, 0, kMaxStoreys);
  }

  bool HasStoreyFor(const RoomKind& kind) const {
    return !(IsOnlyOn(kind, v1::Use::CELLAR) && list_.cellars == 0) &&
           !(IsOnlyOn(kind, v1::Use::TOP) && list_.storeys == 1);
  }

  int TypicalCount(const Group& group, const RoomKind& kind) const {
    const int count = Within("count", group.line, group.line.amount);
    if (group.line.per != facts::kStorey) return count;
    if (IsOnlyOn(kind, v1::Use::CELLAR)) return count * list_.cellars;
    return count * std::max(1, list_.storeys - (MayBeOn(kind, v1::Use::GROUND) ? 0 : 1));
  }

  void CountRooms() {
    const auto is_stated_below = [](const RoomKind& kind) {
      return kind.stated && IsOnlyOn(kind, v1::Use::CELLAR);
    };
    const bool has_cellar_room = absl::c_any_of(list_.kinds, is_stated_below);
    for (size_t i = order_.given.size(); i < groups_.size(); ++i) {
      Group& group = groups_[i];
      const RoomKind& kind = list_.kinds[i];
      const double likelihood = group.line.likelihood;
      if (group.said != nullptr && group.said->count > 0) {
        group.count = std::min(group.said->count, kMaxSpaces + 1);
      } else if (kind.stated) {
        const bool plural = group.said != nullptr && !group.per;
        group.count = std::max(TypicalCount(group, kind), plural ? kSome : 1);
      } else if (has_cellar_room && IsOnlyOn(kind, v1::Use::CELLAR)) {
        continue;
      } else if (HasStoreyFor(kind) && likelihood > 0 &&
                 (likelihood == 1 || !order_.seed ||
                  Draw("chance", group.line).Chance(likelihood * order_.scale))) {
        group.count = TypicalCount(group, kind);
      }
    }
  }

  // Of one room, with those that open from it.
  double AreaOf(size_t index) const {
    double area = UsualArea(list_.kinds[index].facts) * list_.kinds[index].scale;
    for (size_t i = 0; i < groups_.size(); ++i) {
      if (groups_[i].per == static_cast<int>(index)) area += groups_[i].count * AreaOf(i);
    }
    return area;
  }

  // Adds typical rooms until each storey and cellar has some, and the upper storeys are not dwarfed
  // by the ground floor.
  void FillStoreys() {
    double ground = 0;
    double above = 0;
    int rooms_above = 0;
    int rooms_below = 0;
    int rooms = 0;
    for (size_t i = 0; i < groups_.size(); ++i) {
      const Group& group = groups_[i];
      const RoomKind& kind = list_.kinds[i];
      rooms += group.count * (group.per ? groups_[*group.per].count : 1);
      if (group.per) continue;
      const std::optional<int> storey = group.said ? group.said->storey : std::nullopt;
      const std::vector<int>& levels = kind.facts.levels;
      if (storey ? *storey < 0
                 : list_.cellars > 0 && !levels.empty() && levels[0] == v1::Use::CELLAR) {
        rooms_below += group.count;
      } else if (storey ? *storey > 0 : MayBeUpstairs(kind)) {
        above += group.count * AreaOf(i);
        rooms_above += group.count;
      } else {
        ground += group.count * AreaOf(i);
      }
    }
    const int upper = list_.storeys - 1;
    const bool is_taller = list_.storeys > order_.facts.storeys.value_or(facts::Range{1, 1}).high;
    for (; rooms < kMaxSpaces / 2 && rooms_below < list_.cellars; ++rooms, ++rooms_below) {
      if (!AddOne(/*below=*/true, /*beyond_usual=*/0)) break;
    }
    for (; rooms < kMaxSpaces / 2 && upper > 0; ++rooms, ++rooms_above) {
      if (rooms_above >= upper && above >= kLeastUpperShare * ground * upper) break;
      std::optional<double> beyond_usual;
      if (is_taller) beyond_usual = kLeastFiller;
      if (rooms_above < upper) beyond_usual = 0;
      const std::optional<size_t> added = AddOne(false, beyond_usual);
      if (!added) break;
      above += AreaOf(*added);
    }
  }

  // One more of the typical room that has the least of its usual number. A room of at least
  // `beyond_usual` m² may exceed that number.
  std::optional<size_t> AddOne(bool below, std::optional<double> beyond_usual) {
    std::optional<size_t> best;
    double least = 0;
    for (size_t i = 0; i < groups_.size(); ++i) {
      const Group& group = groups_[i];
      const RoomKind& kind = list_.kinds[i];
      const std::vector<int>& levels = kind.facts.levels;
      const bool is_below = !levels.empty() && levels[0] == v1::Use::CELLAR;
      if (kind.stated || group.per || group.line.likelihood == 0 || is_below != below ||
          !(below || MayBeOn(kind, v1::Use::UPPER))) {
        continue;
      }
      const int storeys = group.line.per == facts::kStorey ? list_.storeys - 1 : 1;
      const double most = group.line.amount.high * std::max(storeys, 1);
      // A second of what there is usually one of comes last.
      const double share = group.count / most * (most > 1 ? 1 : kMaxStoreys);
      const bool may_add = group.count < most || (beyond_usual && AreaOf(i) >= *beyond_usual);
      if (may_add && (!best || share < least)) best = i, least = share;
    }
    if (best) ++groups_[*best].count;
    return best;
  }

  absl::Status MakeRooms() {
    const auto add = [&](size_t index) -> v1::SpaceBrief& {
      groups_[index].rooms.push_back(static_cast<int>(list_.rooms.size()));
      v1::SpaceBrief& space = list_.rooms.emplace_back(ListedRoom{static_cast<int>(index)}).space;
      if (const Prompt* said = groups_[index].said; said != nullptr && said->storey) {
        const int top = std::max(list_.storeys - 1, list_.storeys == 0 ? 1 : 0);
        space.set_storey(*said->storey == kTopStorey ? top : *said->storey);
      }
      return space;
    };
    int64_t total = std::ssize(list_.rooms);
    for (const Group& group : groups_) {
      total += int64_t{group.count} * (group.per ? std::max(groups_[*group.per].count, 1) : 1);
    }
    if (total > kMaxSpaces) {
      return Invalid("the building would have over ", kMaxSpaces,
                     " rooms, which is the limit; ask for fewer");
    }
    for (size_t i = 0; i < groups_.size(); ++i) {
      for (int n = 0; !groups_[i].per && n < groups_[i].count; ++n) add(i);
    }
    for (size_t i = 0; i < groups_.size(); ++i) {
      if (!groups_[i].per) continue;
      for (const int owner : groups_[*groups_[i].per].rooms) {
        for (int n = 0; n < groups_[i].count; ++n) {
          within_[static_cast<int>(list_.rooms.size())] = owner;
          v1::SpaceBrief& space = add(i);
          const v1::SpaceBrief& owners = list_.rooms[owner].space;
          if (owners.has_storey()) space.set_storey(owners.storey());
        }
      }
    }
    return list_.rooms.empty() ? Invalid("the building would have no rooms; name one")
                               : absl::OkStatus();
  }

  // "kitchen", "bedroom_1", "bedroom_2".
  void NameRooms() {
    const auto stem_of = [&](const ListedRoom& room) {
      const auto said = ids_.find(room.kind);
      const std::string& name = said != ids_.end() ? said->second : list_.kinds[room.kind].name;
      return absl::StrReplaceAll(NameKey(name), {{" ", "_"}, {":", "_"}});
    };
    std::set<std::string> used = {kOutside};
    std::map<std::string, int> alike;
    for (const ListedRoom& room : list_.rooms) {
      if (room.space.id().empty()) ++alike[stem_of(room)];
      if (!room.space.id().empty()) used.insert(room.space.id());
    }
    std::map<std::string, int> numbers;
    for (ListedRoom& room : list_.rooms) {
      *room.space.mutable_use() = UseOf(list_.kinds[room.kind].facts);
      if (!room.space.id().empty()) continue;
      const std::string stem = stem_of(room);
      std::string id = alike[stem] > 1 ? kOutside : stem;
      while (!used.insert(id).second) id = absl::StrCat(stem, "_", ++numbers[stem]);
      room.space.set_id(id);
    }
  }

  // The nth of one group is paired with the nth of the other, or with its last.
  template <typename Visit>
  void ForPairs(const Group& one, const Group& other, Visit visit) {
    if (&one == &other || one.rooms.empty() || other.rooms.empty()) return;
    for (size_t n = 0; n < one.rooms.size(); ++n) {
      visit(list_.rooms[one.rooms[n]].space,
            list_.rooms[other.rooms[std::min(n, other.rooms.size() - 1)]].space);
    }
  }

  // A cabin's cellar or attic is not beside it.
  bool HasOwnStorey(int room) const {
    const std::vector<int>& levels = list_.kinds[list_.rooms[room].kind].facts.levels;
    return !levels.empty() && ((levels[0] == v1::Use::CELLAR && list_.cellars > 0) ||
                               (levels[0] == v1::Use::TOP && list_.storeys > 1));
  }

  void Connect() {
    for (const auto& [room, owner] : within_) {
      if (HasOwnStorey(room) && !HasOwnStorey(owner)) continue;
      v1::Use& use = *list_.rooms[room].space.mutable_use();
      use.set_within(list_.rooms[owner].space.id());
      *use.mutable_levels() = list_.rooms[owner].space.use().levels();
    }
    std::set<std::pair<std::string, std::string>> joined;
    for (size_t i = 0; i < stated_.size(); ++i) {
      for (const int other : order_.prompt.rooms[i].adjoins) {
        const Group& group = groups_[stated_[i]];
        ForPairs(group, groups_[stated_.at(other)], [&](v1::SpaceBrief& a, v1::SpaceBrief& b) {
          if (!joined.insert(std::minmax(a.id(), b.id())).second) return;
          list_.connections.emplace_back().add_between(a.id());
          list_.connections.back().add_between(b.id());
        });
      }
    }
    for (size_t i = 0; i < groups_.size(); ++i) {
      const facts::Place& place = list_.kinds[i].facts;
      for (const auto* names : {&place.adjoins, &place.leads_to}) {
        for (const std::string& name : *names) Adjoin(groups_[i], name);
      }
    }
  }

  void Adjoin(const Group& group, const std::string& name) {
    const Item* place = PlaceCalled(name);
    if (place == nullptr || group.per) return;
    for (size_t i = 0; i < groups_.size(); ++i) {
      if (groups_[i].per || groups_[i].rooms.empty() || &groups_[i] == &group ||
          Answers(list_.kinds[i].facts.name, name, {.name = place->name()}) == 0) {
        continue;
      }
      return ForPairs(group, groups_[i], [](v1::SpaceBrief& a, const v1::SpaceBrief& b) {
        if (!HasName(a.use().adjoins(), b.id())) a.mutable_use()->add_adjoins(b.id());
      });
    }
  }

  // Where the caller says; or else into the room that the facts name, or the most public one on the
  // ground floor. With no such room the planner adds one.
  void ChooseEntrance() {
    ListedRoom* best = nullptr;
    int best_merit = 0;
    for (ListedRoom& room : list_.rooms) {
      const v1::Use& use = room.space.use();
      if (HasName(order_.entrances, room.space.id())) room.space.mutable_use()->set_entrance(true);
      if (room.space.storey() != 0 || !use.within().empty()) continue;
      const std::vector<std::string>& doors = order_.facts.entrance;
      const bool is_open = use.access() == v1::Use::PUBLIC || use.access() == v1::Use::CIRCULATION;
      const bool is_named = HasName(doors, groups_[room.kind].line.thing) ||
                            (itself_ == room.kind && is_open && HasName(doors, facts::kItself));
      const bool suits = is_open && MayBeOn(list_.kinds[room.kind], v1::Use::GROUND);
      const int merit = is_named ? 4
                        : suits  ? 1 + use.through() + (use.access() == v1::Use::CIRCULATION)
                                 : 0;
      if (merit > best_merit) best = &room, best_merit = merit;
    }
    if (best != nullptr && order_.entrances.empty()) {
      v1::Use& use = *best->space.mutable_use();
      use.set_entrance(true);
      use.set_through(true);
      use.clear_levels();
      use.add_levels(v1::Use::GROUND);
    }
  }

  const Lexicon& lexicon_;
  const BuildingOrder& order_;
  std::vector<facts::Content> lines_;
  std::vector<bool> taken_;  // Of `lines_`: a room that is named stands in for it.
  RoomList list_;
  std::vector<Group> groups_;
  std::vector<int> stated_;  // The group of each of the prompt's rooms.
  std::optional<int> itself_;
  std::map<int, std::string> ids_;  // What a person called a group.
  std::map<int, int> within_;       // The room that a room opens from.
};

}  // namespace

absl::StatusOr<RoomList> ListRooms(const Lexicon& lexicon, const BuildingOrder& order) {
  return Lister(lexicon, order).List();
}

double UsualArea(const facts::Place& place) { return place.area.value_or(kPlainArea).Middle(); }

}  // namespace diorama::expander
