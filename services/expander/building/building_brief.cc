#include "services/expander/building/building_brief.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/addition_words.h"
#include "common/facts/building_entries.h"
#include "common/facts/building_words.h"
#include "common/look_words.h"
#include "common/parallel.h"
#include "common/random.h"
#include "common/request_source.h"
#include "common/space/room_message.h"
#include "common/status.h"
#include "common/words.h"
#include "services/expander/building/belonging.h"
#include "services/expander/building/building_finder.h"
#include "services/expander/building/room_list.h"
#include "services/expander/inventory/direction.h"
#include "services/expander/inventory/look.h"
#include "services/expander/inventory/setting.h"
#include "services/expander/lexicon/place_finder.h"
#include "services/expander/messages.h"

namespace diorama::expander {
namespace {

constexpr facts::Range kScales = {0.25, 4};  // As in Wishes.
// The share of a storey that is rooms, and not corridors or walls.
constexpr double kRoomShare = 0.75;
constexpr char kAnyBuilding[] = "building";
constexpr char kAnyRoom[] = "room";

// The building's look and words, which all its rooms share.
struct Whole {
  BuildingMatch match;
  facts::Place facts;
  Prompt common;  // With no place and no things.
  v1::ExpandRequest request;
  facts::Finish facade;  // What the prompt says of it.
  std::optional<int> footprint;
};

uint32_t SeedOf(std::optional<uint32_t> seed, const std::string& id) {
  return static_cast<uint32_t>(Random(seed.value_or(0), id).Next());
}

// Rooms or a plan may come with no building, or just "a building", and then it is of the kind that
// the first room is found in.
absl::StatusOr<BuildingMatch> FindWhole(const Lexicon& lexicon, const Prompt& prompt,
                                        const std::vector<GivenRoom>& given) {
  absl::StatusOr<BuildingMatch> match = FindBuilding(lexicon, prompt.place_words);
  if (given.empty() && (!prompt.place_words.empty() || prompt.rooms.empty())) return match;
  if (match.ok() && match->name != kAnyBuilding && prompt.like.empty() &&
      match->itself != std::vector<std::string>{kAnyRoom}) {
    return match;
  }
  const Prompt& first = given.empty() ? prompt.rooms.front() : given.front().words;
  const BuildingMatch around =
      FindBuilding(lexicon, first.place_words)
          .value_or(BuildingMatch{.entry = facts::BuildingEntry(kAnyRoom)});
  return BuildingMatch{.name = kAnyBuilding,
                       .entry = around.entry,
                       .other_words = match.ok() ? match->other_words : prompt.place_words};
}

// A brick house is that outside, and an L-shaped one as a whole. What is said of its floors,
// ceilings, doors and windows holds in every room.
void ReadFabric(const Prompt& prompt, Whole& whole) {
  Fabric& inside = whole.common.fabric = prompt.fabric;
  inside.openings.clear();
  if (const auto walls = inside.finishes.find("walls"); walls != inside.finishes.end()) {
    const auto names_walls = [](const Passage& passage) {
      return absl::StrContains(NormalizeName(passage.text), "wall");
    };
    if (std::ranges::none_of(prompt.passages, names_walls)) {
      whole.facade = walls->second;
      if (!HasName(LookWords("facade"), whole.facade.material)) whole.facade.material.clear();
      inside.finishes.erase(walls);
    }
  }
  for (const std::string& feature : prompt.fabric.features) {
    if (!HasName(facts::kShapes, feature)) continue;
    std::erase(inside.features, feature);
    if (feature == "ell") whole.footprint = v1::BuildingBrief::ELL;
    if (feature == "round" || feature == "octagon") whole.footprint = v1::BuildingBrief::TOWER;
  }
}

// Settles one period, wealth and palette for all the rooms. `plain` has the building's own styles.
absl::Status Direct(const Lexicon& lexicon, const facts::Place& plain, const Prompt& prompt,
                    Whole& whole, v1::Place& place) {
  std::map<std::string, std::string>& said = whole.common.direction = prompt.direction;
  for (const std::string& word : whole.match.other_words) {
    const std::optional<DirectionWord> set = ReadDirectionWords(lexicon.facts, word);
    if (set && !IsStyle(lexicon.facts, word)) said.try_emplace(set->field, set->value);
  }
  std::vector<std::string>& styles = whole.common.wishes.styles;
  for (const std::string& style : plain.styles) AddName(styles, style);
  ASSIGN_OR_RETURN(const v1::Direction direction,
                   JoinDirection(lexicon.facts, said, whole.request.direction(), {}, styles));
  DrawLook(lexicon.facts, plain.name, styles, direction, place);
  place.clear_look();
  said["palette"] = place.direction().palette();
  said["period"] = place.direction().period();
  std::erase_if(said, [](const auto& word) { return word.second.empty(); });
  Copy(styles, place.mutable_styles());
  // A castle is medieval in its own way, and not as a medieval house is.
  std::vector<std::string> foreign = styles;
  std::erase_if(foreign, [&](const std::string& style) { return HasName(plain.styles, style); });
  whole.facts = DescribeInStyles(lexicon.facts, plain.name, foreign);
  return absl::OkStatus();
}

// The words around the building's name are read as those of its corridor, and hold for all.
absl::Status ReadWhole(const Lexicon& lexicon, const RoomExpander& expander, const Prompt& prompt,
                       Whole& whole, v1::Brief& brief) {
  const facts::Place plain = lexicon.facts.DescribePlace({whole.match.entry});
  if (plain.corridor.empty()) {
    return absl::NotFoundError(absl::StrCat("nothing is known of ", Quoted(whole.match.name),
                                            " as a building; ask for a room"));
  }
  Prompt probe = prompt;
  probe.rooms.clear();
  probe.place_words.clear();
  probe.wishes.with.clear();
  probe.wishes.without.clear();
  probe.wishes.relations.clear();
  probe.wishes.width = probe.wishes.depth = 0;
  probe.wishes.only = false;
  probe.like.clear();
  std::erase_if(probe.passages, IsAboutThings);
  ReadFabric(prompt, whole);
  for (const std::string& word : whole.match.other_words) {
    if (HasName(LookWords("facade"), word)) {
      whole.facade.material = word;
    } else {
      probe.place_words.push_back(word);
    }
  }
  for (const std::string& word : SplitWords(plain.corridor.front())) {
    probe.place_words.push_back(word);
  }
  v1::ExpandRequest request = whole.request;
  request.set_limit(1);
  ASSIGN_OR_RETURN(v1::ExpandReply read, expander.expand(std::move(probe), request));

  Wishes& wishes = whole.common.wishes;
  wishes.styles.assign(read.wishes().styles().begin(), read.wishes().styles().end());
  wishes.scale = read.wishes().scale();
  wishes.clutter = read.wishes().clutter();
  wishes.height = read.wishes().height();
  whole.request.clear_wishes();

  v1::Place& place = *brief.mutable_building()->mutable_place();
  place.set_name(whole.match.name);
  if (const std::string like = NameOfBuilding(plain.name); like != place.name()) {
    place.add_lineage(like);
    if (whole.match.by_default) {
      brief.add_notes(absl::StrCat(
          Quoted(place.name()), " has no facts of its own, and is answered from ", Quoted(like)));
    }
  }
  for (const std::string& kind : plain.lineage) place.add_lineage(NameOfBuilding(kind));
  RETURN_IF_ERROR(Direct(lexicon, plain, prompt, whole, place));
  brief.mutable_ignored_words()->Swap(read.mutable_ignored_words());
  brief.mutable_phrases()->Swap(read.mutable_phrases());
  for (const std::string& note : read.notes()) {
    if (!brief.ignored_words().empty() && note.starts_with("not understood")) brief.add_notes(note);
  }
  return absl::OkStatus();
}

void DrawOutside(const Whole& whole, std::optional<uint32_t> seed, v1::BuildingBrief& building) {
  const facts::Place& facts = whole.facts;
  const auto one_of = [&]<typename T>(const std::vector<T>& choices, Random random) {
    if (choices.empty()) return T{};
    return choices[seed ? random.Below(static_cast<int>(choices.size())) : 0];
  };
  const uint32_t look_seed = whole.request.direction().look_seed();
  v1::Building& outside = *building.mutable_outside();
  const auto write = [](const facts::Finish& finish, v1::Finish& message) {
    message.set_material(finish.material);
    message.set_colour(finish.colour);
  };
  facts::Finish facade = one_of(facts.facade, Random(look_seed, "facade"));
  if (!whole.facade.material.empty() && facade.material != whole.facade.material) {
    facade = whole.facade;
  }
  if (!whole.facade.colour.empty()) facade.colour = whole.facade.colour;
  write(facade, *outside.mutable_facade());
  write(one_of(facts.roofing, Random(look_seed, "roofing")), *outside.mutable_roofing());
  outside.set_roof(
      static_cast<v1::Building::Roof>(one_of(facts.roofs, Random(seed.value_or(0), "roof"))));
  if (facts.access == std::vector<int>{v1::Use::PUBLIC}) outside.set_sign(whole.match.name);
  for (const facts::Part& part : facts.parts) {
    if (const int addition = part.part - static_cast<int>(facts::kParts.size()); addition >= 0)
      building.mutable_place()->add_styles(StyleOfAddition(kAdditions[addition]));
  }
  building.set_stairs(
      static_cast<v1::Stairs::Shape>(one_of(facts.stairs, Random(seed.value_or(0), "stairs"))));
  std::vector<int> footprints = facts.footprints;
  if (seed) Random(*seed, "footprint").Shuffle(footprints);
  if (whole.footprint) footprints = {*whole.footprint};
  for (const int footprint : footprints) {
    building.add_footprints(static_cast<v1::BuildingBrief::Footprint>(footprint));
  }
}

// A room's own words, over those of the whole.
Prompt WordsFor(const Lexicon& lexicon, const Whole& whole, const Wishes& asked,
                const RoomKind& kind, double scale) {
  Prompt words = kind.words;
  Wishes& wishes = words.wishes;
  const Wishes& common = whole.common.wishes;
  for (const std::string& style : common.styles) AddName(wishes.styles, style);
  if (wishes.clutter == 0) wishes.clutter = common.clutter;
  if (wishes.height == 0) wishes.height = common.height;
  if (wishes.scale == 0 && kind.scale * scale != 1) {
    wishes.scale = std::clamp(kind.scale * scale, kScales.low, kScales.high);
  }
  for (const std::string& name : asked.without) {
    if (!IsPlace(lexicon, name) || lexicon.Find(lexicon.facts.things(), name) != nullptr)
      wishes.without.push_back(name);
  }
  wishes.only = wishes.only || (asked.only && !kind.stated);
  const Fabric& fabric = whole.common.fabric;
  words.fabric.finishes.insert(fabric.finishes.begin(), fabric.finishes.end());
  words.fabric.fittings.insert(fabric.fittings.begin(), fabric.fittings.end());
  for (const std::string& feature : fabric.features) AddName(words.fabric.features, feature);
  words.direction.insert(whole.common.direction.begin(), whole.common.direction.end());
  return words;
}

// How much larger than usual each room is: a little in a large building, or as its stated floor has
// room for.
double ScaleOfRooms(const Whole& whole, const Wishes& asked, const RoomList& list) {
  if (asked.width == 0) {
    return whole.common.wishes.scale == 0 ? 1 : std::sqrt(whole.common.wishes.scale);
  }
  double area = 0;
  for (const ListedRoom& room : list.rooms) {
    area += UsualArea(list.kinds[room.kind].facts) * list.kinds[room.kind].scale;
  }
  return kRoomShare * asked.width * asked.depth * (std::max(list.storeys, 1) + list.cellars) / area;
}

double FloorOf(const v1::SpaceBrief& space) {
  if (space.outline().empty()) return space.area();
  Outline outline;
  for (const v1::Corner& corner : space.outline()) outline.push_back(PointOf(corner));
  return static_cast<double>(std::abs(SignedArea(outline))) / 1e6;
}

// A lone room grows until it holds what was asked for, but a building's is planned before that.
void MakeRoomForAsked(v1::SpaceBrief& space) {
  constexpr double kFloorPerFootprint = 2.6;  // The plan may give it a fifth less.
  constexpr double kFlat = 0.15;              // Metres: a rug or a picture takes no floor.
  constexpr double kUsualClearance = 0.6;
  double taken = 0;
  for (const v1::Thing& thing : space.things()) {
    const v1::Size& size = thing.size();
    const v1::Traits& traits = thing.traits();
    if (thing.source() != kRequestSource || traits.raised()) continue;
    if (std::min(size.height(), size.depth()) < kFlat) continue;
    const double usual = traits.has_front() ? kUsualClearance : 0;
    const double clearance = traits.has_clearance() ? traits.clearance() : usual;
    taken += thing.count() * size.width() * (size.depth() + clearance);
  }
  const double area = space.place().area();
  space.mutable_place()->set_area(
      std::clamp(kFloorPerFootprint * taken, area, kScales.high * area));
}

void BuildLike(const v1::Place& model, v1::Place& place) {
  place.set_area(model.area());
  place.set_height(model.height());
  place.set_elongation(model.elongation());
  place.set_glazing(model.glazing());
  place.clear_architecture();
  if (model.has_architecture()) *place.mutable_architecture() = model.architecture();
}

struct Task {
  Prompt words;
  std::string name;  // Empty to keep that of its place.
  v1::SpaceBrief* space = nullptr;
  google::protobuf::RepeatedPtrField<v1::Phrase> phrases;
};

absl::Status Furnish(const RoomExpander& expander, const v1::Brief& draft,
                     std::optional<uint32_t> seed, Task& task) {
  v1::SpaceBrief& space = *task.space;
  space.set_seed(SeedOf(seed, space.id()));
  space.clear_guesses();
  space.add_guesses()->set_prompt(absl::StrJoin(task.words.place_words, " "));
  space.mutable_guesses(0)->set_stated(true);
  v1::ExpandRequest request = RequestFor(draft, space);
  if (!seed) request.clear_seed();
  ASSIGN_OR_RETURN(v1::ExpandReply reply, expander.expand(std::move(task.words), request));
  FillSpace(reply, space);
  task.phrases.Swap(reply.mutable_phrases());
  v1::Place& place = *space.mutable_place();
  if (const double floor = FloorOf(space); floor > 0) place.set_area(floor);
  if (!task.name.empty()) {
    place.add_lineage(place.name());
    std::rotate(place.mutable_lineage()->begin(), place.mutable_lineage()->end() - 1,
                place.mutable_lineage()->end());
    place.set_name(task.name);
  }
  if (!place.has_architecture()) return absl::OkStatus();
  // A lone room has these in place of the rest of its building.
  v1::Architecture& built = *place.mutable_architecture();
  built.clear_leads_to();
  auto& parts = *built.mutable_parts();
  const auto is_stairs = [](int part) {
    return part == v1::Architecture::STAIRS_UP || part == v1::Architecture::STAIRS_DOWN;
  };
  parts.erase(std::remove_if(parts.begin(), parts.end(), is_stairs), parts.end());
  return absl::OkStatus();
}

absl::StatusOr<std::vector<GivenRoom>> ReadPlan(const RoomExpander& expander,
                                                const v1::Brief& draft) {
  std::vector<GivenRoom> given;
  for (int i = 1; i < draft.spaces_size(); ++i) {
    const v1::SpaceBrief& space = draft.spaces(i);
    RETURN_IF_ERROR(CheckRange("the number of guesses", space.guesses_size(), 1, 1));
    if (!space.outline().empty()) {
      RETURN_IF_ERROR(
          CheckOutline("the outline of " + Quoted(space.id()), StatedOutlineOf(space.outline()))
              .status());
    }
    absl::StatusOr<Prompt> words = expander.read(space.guesses(0).prompt());
    if (!words.ok()) {
      return absl::Status(words.status().code(), absl::StrCat("the space ", Quoted(space.id()),
                                                              ": ", words.status().message()));
    }
    given.push_back({&space, OneRoomOf(*std::move(words))});
  }
  return given;
}

std::vector<std::string> EntrancesOf(const v1::Brief& draft) {
  std::vector<std::string> ids;
  for (const v1::Connection& way : draft.connections()) {
    if (HasName(way.between(), kOutside)) {
      ids.insert(ids.end(), way.between().begin(), way.between().end());
    }
  }
  return ids;
}

// What is asked in words and what is asked in the request's fields.
absl::StatusOr<Wishes> AskedOfWhole(const Prompt& prompt, const v1::SpaceBrief& whole) {
  ASSIGN_OR_RETURN(Wishes asked, ReadWishes(whole.wishes()));
  const Wishes& said = prompt.wishes;
  asked.with.insert(asked.with.begin(), said.with.begin(), said.with.end());
  asked.without.insert(asked.without.begin(), said.without.begin(), said.without.end());
  asked.relations.insert(asked.relations.begin(), said.relations.begin(), said.relations.end());
  if (whole.room().width() > 0) asked.width = whole.room().width();
  if (whole.room().depth() > 0) asked.depth = whole.room().depth();
  if (asked.width == 0 || asked.depth == 0) asked.width = said.width, asked.depth = said.depth;
  asked.only = asked.only || (said.only && prompt.rooms.empty());
  return asked;
}

}  // namespace

bool AsksForBuilding(const Lexicon& lexicon, const Prompt& prompt, v1::Brief::Extent extent) {
  if (extent != v1::Brief::AS_THE_PLACE) return extent == v1::Brief::BUILDING;
  if (prompt.place_words.empty() && prompt.rooms.size() == 1 && prompt.storeys == 0) {
    return prompt.rooms.front().count > 1;
  }
  if (prompt.storeys > 1 || prompt.cellars > 0 || !prompt.rooms.empty()) return true;
  const absl::StatusOr<BuildingMatch> match = FindBuilding(lexicon, prompt.place_words);
  return match.ok() && match->by_default;
}

Prompt OneRoomOf(Prompt prompt) {
  std::vector<Prompt> rooms = std::exchange(prompt.rooms, {});
  if (prompt.place_words.empty() && !rooms.empty()) {
    Prompt whole = std::exchange(prompt, std::move(rooms.front()));
    rooms.erase(rooms.begin());
    prompt.direction.merge(whole.direction);
    for (const std::string& word : whole.ignored_words) AddName(prompt.ignored_words, word);
  }
  for (const Prompt& room : rooms) {
    AddName(prompt.ignored_words, absl::StrJoin(room.place_words, " "));
  }
  return prompt;
}

absl::StatusOr<v1::Brief> WriteBuilding(const Lexicon& lexicon, const RoomExpander& expander,
                                        Prompt prompt, const v1::Brief& draft,
                                        std::optional<uint32_t> seed) {
  const v1::SpaceBrief& asked_of_all = draft.spaces(0);
  ASSIGN_OR_RETURN(const Wishes asked, AskedOfWhole(prompt, asked_of_all));
  ASSIGN_OR_RETURN(std::vector<GivenRoom> given, ReadPlan(expander, draft));
  v1::Brief brief = draft;
  brief.clear_spaces();
  Whole whole = {.request = RequestFor(draft, {})};
  ASSIGN_OR_RETURN(whole.match, FindWhole(lexicon, prompt, given));
  v1::Wishes& of_rooms = *whole.request.mutable_wishes();
  Copy(asked.styles, of_rooms.mutable_styles());
  of_rooms.set_scale(asked.scale);
  of_rooms.set_clutter(asked.clutter);
  of_rooms.set_height(asked_of_all.room().height() > 0 ? asked_of_all.room().height()
                                                       : asked.height);
  RETURN_IF_ERROR(ReadWhole(lexicon, expander, prompt, whole, brief));

  const double scale = whole.common.wishes.scale;
  const bool typical = given.empty() && !prompt.place_words.empty() &&
                       !(prompt.wishes.only && !prompt.rooms.empty());
  prompt.wishes = asked;
  ASSIGN_OR_RETURN(RoomList list, ListRooms(lexicon, {whole.match, whole.facts, prompt, seed,
                                                      scale == 0 ? 1 : scale, typical,
                                                      std::move(given), EntrancesOf(draft)}));
  const double room_scale = ScaleOfRooms(whole, asked, list);
  for (RoomKind& kind : list.kinds) kind.words = WordsFor(lexicon, whole, asked, kind, room_scale);
  std::vector<Prompt> words;
  for (const ListedRoom& room : list.rooms) {
    const RoomKind& kind = list.kinds[room.kind];
    words.push_back(kind.words);
    if (const double floor = FloorOf(room.space); floor > 0) {
      words.back().wishes.scale =
          std::clamp(floor / UsualArea(kind.facts), kScales.low, kScales.high);
    }
  }
  RETURN_IF_ERROR(HandOut(lexicon, expander, whole.request, prompt, asked_of_all, list, words));

  v1::BuildingBrief& building = *brief.mutable_building();
  building.set_storeys(list.storeys);
  building.set_cellars(list.cellars);
  DrawOutside(whole, seed, building);
  for (v1::Connection& way : list.connections) *brief.add_connections() = std::move(way);
  std::vector<Task> tasks;
  for (size_t i = 0; i < list.rooms.size(); ++i) {
    const RoomKind& kind = list.kinds[list.rooms[i].kind];
    v1::SpaceBrief& space = *brief.add_spaces() = std::move(list.rooms[i].space);
    tasks.push_back({std::move(words[i]), kind.is_renamed ? kind.name : "", &space});
  }
  const std::array added = {std::pair("corridor", building.mutable_corridor()),
                            std::pair("stairwell", building.mutable_stairwell()),
                            std::pair("closet", building.mutable_closet())};
  for (size_t i = 0; i < added.size(); ++i) {
    const std::string& place = whole.facts.corridor[i];
    const RoomKind kind = {{.place_words = SplitWords(place.empty() ? added[i].first : place)}};
    added[i].second->set_id(added[i].first);
    tasks.push_back({WordsFor(lexicon, whole, asked, kind, 1), "", added[i].second});
  }
  RETURN_IF_ERROR(TryInParallel(static_cast<int>(tasks.size()), expander.threads,
                                [&](int i) { return Furnish(expander, draft, seed, tasks[i]); }));

  // Rooms of one kind are built alike, so that they can stand in a row.
  std::map<int, const v1::Place*> models;
  for (size_t i = 0; i < list.rooms.size(); ++i) {
    v1::SpaceBrief& space = *tasks[i].space;
    const auto [model, is_first] = models.try_emplace(list.rooms[i].kind, &space.place());
    if (!is_first) BuildLike(*model->second, *space.mutable_place());
    if (asked.width == 0 && FloorOf(space) == 0 && space.wishes().width() == 0) {
      MakeRoomForAsked(space);
    }
    for (v1::Phrase& phrase : tasks[i].phrases) {
      // Rooms of one kind are named once, though each holds its own things.
      if (is_first || !phrase.ids().empty() || !phrase.things().empty()) {
        *brief.add_phrases() = std::move(phrase);
      }
    }
    for (const std::string& word : space.ignored_words()) {
      if (!HasName(brief.ignored_words(), word)) brief.add_ignored_words(word);
    }
  }
  std::stable_sort(brief.mutable_phrases()->begin(), brief.mutable_phrases()->end(),
                   [](const v1::Phrase& a, const v1::Phrase& b) { return a.start() < b.start(); });
  return brief;
}

absl::StatusOr<v1::Brief> WriteShell(const Lexicon& lexicon, const RoomExpander& expander,
                                     const Prompt& prompt, const v1::Brief& draft, uint32_t seed) {
  v1::Brief brief;
  brief.set_seed(seed);
  Whole whole = {.request = RequestFor(draft, {})};
  ASSIGN_OR_RETURN(whole.match, FindWhole(lexicon, prompt, {}));
  RETURN_IF_ERROR(ReadWhole(lexicon, expander, prompt, whole, brief));
  const double scale = whole.common.wishes.scale == 0 ? 1 : whole.common.wishes.scale;
  ASSIGN_OR_RETURN(const RoomList list,
                   ListRooms(lexicon, {whole.match, whole.facts, prompt, seed, scale}));
  DrawOutside(whole, seed, *brief.mutable_building());
  const int storeys = std::max(list.storeys, 1);
  brief.mutable_building()->set_storeys(storeys);
  // Its largest room gives it its windows and the height of its ground floor.
  double area = 0;
  const RoomKind* largest = nullptr;
  const auto floor = [](const RoomKind& kind) { return UsualArea(kind.facts) * kind.scale; };
  for (const ListedRoom& room : list.rooms) {
    const RoomKind& kind = list.kinds[room.kind];
    area += floor(kind);
    if (largest == nullptr || floor(kind) > floor(*largest)) largest = &kind;
  }
  if (largest == nullptr) return Invalid(Quoted(whole.match.name), " has no rooms; give it one");
  v1::SpaceBrief& storey = *brief.add_spaces();
  v1::Place& place = *storey.mutable_place() = DrawSetting(largest->facts, seed);
  DrawLook(lexicon.facts, largest->facts.name, whole.common.wishes.styles,
           brief.building().place().direction(), place);
  place.set_name(whole.match.name);
  place.set_area(std::max(area / (storeys + list.cellars) / kRoomShare, floor(*largest)));
  storey.add_guesses()->set_prompt(whole.match.name);
  return brief;
}

v1::ExpandReply ListBuilding(v1::Brief brief, int limit) {
  v1::ExpandReply reply;
  v1::Place& place = *reply.mutable_place() = brief.building().place();
  reply.mutable_notes()->Swap(brief.mutable_notes());
  reply.mutable_ignored_words()->Swap(brief.mutable_ignored_words());
  reply.mutable_phrases()->Swap(brief.mutable_phrases());
  // Each room's best first, then each one's second.
  std::multimap<int, const v1::Thing*> ranked;
  for (const v1::SpaceBrief& space : brief.spaces()) {
    place.set_area(place.area() + space.place().area());
    for (int i = 0; i < space.things_size(); ++i) ranked.emplace(i, &space.things(i));
    for (const std::string& note : space.notes()) reply.add_notes(space.id() + ": " + note);
    for (const std::string& credit : space.credits()) {
      if (!HasName(reply.credits(), credit)) reply.add_credits(credit);
    }
  }
  std::map<std::string, v1::Thing*> items;
  for (const auto& [rank, thing] : ranked) {
    if (const auto found = items.find(thing->name()); found != items.end()) {
      found->second->set_count(found->second->count() + thing->count());
    } else if (limit == 0 || reply.items_size() < limit) {
      items[thing->name()] = &(*reply.add_items() = *thing);
    }
  }
  reply.mutable_spaces()->Swap(brief.mutable_spaces());
  return reply;
}

}  // namespace diorama::expander
