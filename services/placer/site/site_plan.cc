#include <map>
#include <set>

#include "common/random.h"
#include "common/space/room_message.h"
#include "services/placer/floor_plan/floor_plan.h"
#include "services/placer/messages/fields.h"
#include "services/placer/site/site.h"
#include "services/placer/site/walls.h"

namespace diorama::placer {
namespace {

using floor_plan::kTile;
using floor_plan::Pair;
using floor_plan::RoomSize;
using floor_plan::Way;

// Floor in m².
constexpr double kLeastArea = 12;
constexpr double kMostArea = 1500;
constexpr double kPlayRoom = 1.1;  // Times the usual floor, since people run about in it.
constexpr double kDoorArea = 1.5;
constexpr double kCharacterArea = 1;
// Metres.
constexpr double kWayAround = 0.7;  // Beside a prop.
constexpr double kLowestCeiling = 2.5;
constexpr double kHeadroom = 0.1;  // Over the tallest prop.

Rect InMm(const Rect& tiles) {
  return {tiles.x0 * kTile, tiles.z0 * kTile, tiles.x1 * kTile, tiles.z1 * kTile};
}

const v1::Terrain* TerrainOf(const v1::Brief& brief, const std::string& name) {
  const auto& all = brief.cast().staging().terrains();
  const auto found = std::ranges::find(all, name, &v1::Terrain::name);
  return found == all.end() ? nullptr : &*found;
}

absl::StatusOr<std::vector<Pair>> ReadPairs(const v1::Brief& brief) {
  RETURN_IF_ERROR(CheckRange("the number of spaces", brief.spaces_size(), 1, kMaxSpaces));
  RETURN_IF_ERROR(CheckCount("connections", brief.connections_size(), kMaxConnections));
  std::map<std::string, int> spaces;
  for (const v1::SpaceBrief& space : brief.spaces()) {
    const std::string field = absl::StrCat("spaces[", spaces.size(), "]");
    RETURN_IF_ERROR(CheckRange("the number of guesses of " + field, space.guesses_size(), 1, 1));
    RETURN_IF_ERROR(CheckField(space.wishes().width(), 0, kMaxMetres, field, "wishes.width"));
    RETURN_IF_ERROR(CheckField(space.wishes().depth(), 0, kMaxMetres, field, "wishes.depth"));
    RETURN_IF_ERROR(CheckField(space.place().height(), 0, kMaxMetres, field, "place.height"));
    RETURN_IF_ERROR(CheckField(space.place().glazing(), 0, 1, field, "place.glazing", ""));
    if (!spaces.emplace(space.id(), spaces.size()).second) {
      return Invalid(field, ".id is used twice; give each its own");
    }
  }
  std::vector<Pair> pairs;
  std::set<Pair> seen;
  std::vector<int> neighbours(spaces.size());
  for (const v1::Connection& way : brief.connections()) {
    const std::string field = absl::StrCat("connections[", pairs.size(), "]");
    const auto from = way.between_size() == 2 ? spaces.find(way.between(0)) : spaces.end();
    const auto to = way.between_size() == 2 ? spaces.find(way.between(1)) : spaces.end();
    if (from == spaces.end() || to == spaces.end() || from == to ||
        !seen.insert(std::minmax(from->second, to->second)).second) {
      return Invalid(field, " must be between two of the spaces that no other joins");
    }
    if (std::max(++neighbours[from->second], ++neighbours[to->second]) > kMaxNeighbours) {
      return Invalid(field, " is past the limit of ", kMaxNeighbours, " for one space");
    }
    pairs.emplace_back(from->second, to->second);
  }
  return pairs;
}

// The stated floor, or else what the place needs with its doors and the story's things.
RoomSize SizeOf(const v1::Brief& brief, const v1::SpaceBrief& space) {
  const auto tiles = [](double metres) {
    return static_cast<int>(std::lround(metres / ToMetres(kTile)));
  };
  if (space.wishes().width() > 0) {
    return {tiles(space.wishes().width()), tiles(space.wishes().depth()), true};
  }
  const v1::Terrain* terrain = TerrainOf(brief, space.guesses(0).terrain());
  double area = terrain != nullptr ? terrain->area() : kPlayRoom * space.place().area();
  for (const v1::Connection& way : brief.connections()) {
    if (std::ranges::count(way.between(), space.id()) > 0) area += kDoorArea;
  }
  for (const v1::Object& prop : space.objects()) {
    area += (prop.size().width() + kWayAround) * (prop.size().depth() + kWayAround);
  }
  for (const v1::StoryThing& character : brief.cast().characters()) {
    if (character.location() == space.id()) area += kCharacterArea;
  }
  area = area > kLeastArea ? std::min(area, kMostArea) : kLeastArea;
  const double elongation = space.place().elongation();
  const double shape = elongation > 0 ? std::clamp(elongation, 0.5, 2.0)
                                      : Random(space.seed(), "shape").Uniform(0.7, 0.9);
  return {tiles(std::sqrt(area / shape)), tiles(std::sqrt(area * shape))};
}

void NoteSize(const v1::SpaceBrief& space, const RoomSize& asked, const Rect& got, v1::Site& site) {
  const v1::Wishes& wishes = space.wishes();
  const Rect floor = InMm(got);
  if (!asked.is_stated ||
      (floor.width() == ToMm(wishes.width()) && floor.depth() == ToMm(wishes.depth()))) {
    return;
  }
  const bool grew = got.width() != asked.width || got.depth() != asked.depth;
  site.add_notes(
      absl::StrCat(space.id(), " is ", ToMetres(floor.width()), " x ", ToMetres(floor.depth()),
                   " m, not ", wishes.width(), " x ", wishes.depth(), ", since ",
                   grew ? "it needs more wall for its doors" : "floors lie on tiles of 0.4 m"));
}

void LayGround(const v1::Terrain& terrain, v1::Space::Details& details) {
  details.set_terrain(terrain.name());
  details.mutable_room()->set_height(terrain.edge_height());
  details.mutable_place()->set_name(terrain.name());
  *details.mutable_place()->mutable_look()->mutable_floor() = terrain.ground();
  *details.mutable_place()->mutable_look()->mutable_walls() = terrain.edge();
}

void Describe(const v1::Brief& brief, const v1::SpaceBrief& space, v1::Space::Details& details) {
  details.set_prompt(space.guesses(0).prompt());
  details.set_seed(space.seed());
  if (const v1::Terrain* terrain = TerrainOf(brief, space.guesses(0).terrain())) {
    if (terrain->has_path()) *details.mutable_path() = terrain->path();
    return LayGround(*terrain, details);
  }
  *details.mutable_place() = space.place();
  // Or its furnishing would add windows, in walls that are shared.
  if (details.room().windows().empty()) details.mutable_place()->set_glazing(0);
}

Mm HeightOf(const v1::SpaceBrief& space) {
  double height = space.place().height();
  if (space.wishes().height() == 0) height = std::max(height, kLowestCeiling);
  for (const v1::Object& prop : space.objects()) {
    height = std::max(height, std::min(prop.size().height() + kHeadroom, kMaxMetres));
  }
  return std::max(ToMm(height), kDoorwayHeight + kDoorwayLintel);
}

void WriteDoorway(const floor_plan::Doorway& doorway, const std::string& space, v1::Doorway& to) {
  const Pose pose{InMm(doorway.opening).centre(), 0, Inward(doorway.side)};
  to.set_location(space);
  WritePose(pose, *to.mutable_pose());
  WritePoint(pose.ToRoom(Point{0, kTile / 2 + kStepInside}), *to.mutable_inside());
}

// The stronger of the two rooms' doors: a cell's is of bars, whatever is outside it.
std::string DoorBetween(const v1::Space::Details& a, const v1::Space::Details& b) {
  if (!a.terrain().empty() && !b.terrain().empty()) return "gate";
  for (const char* style : {"bars", "sliding", "metal", "plank", "glass"}) {
    if (a.place().look().door() == style || b.place().look().door() == style) return style;
  }
  return "wood";
}

// A to Z, then AA.
std::string Letters(int index) {
  constexpr int kLetters = 26;
  return (index < kLetters ? "" : Letters(index / kLetters - 1)) +
         static_cast<char>('A' + index % kLetters);
}

// It takes after the spaces that it joins.
void AddCorridor(const v1::Brief& brief, const Way& way, const v1::Space::Details& like,
                 v1::Site& site) {
  v1::Space& space = *site.add_spaces();
  space.set_id(absl::StrCat("corridor:", site.spaces_size() - brief.spaces_size()));
  Enclosure enclosure{.doorways = {InMm(way.from.opening), InMm(way.to.opening)},
                      .height = ToMm(kLowestCeiling)};
  std::ranges::transform(way.corridor, std::back_inserter(enclosure.floor), InMm);
  Enclose(enclosure, {}, space);
  v1::Space::Details& details = *space.mutable_details();
  details.set_corridor(true);
  if (const v1::Terrain* terrain = TerrainOf(brief, like.terrain())) {
    return LayGround(*terrain, details);
  }
  details.mutable_place()->set_name("corridor");
  *details.mutable_place()->mutable_look() = like.place().look();
}

void AddConnections(const v1::Brief& brief, const std::vector<Pair>& pairs,
                    const std::vector<Way>& ways, v1::Site& site) {
  int passages = 0;
  for (int i = 0; i < brief.connections_size(); ++i) {
    const v1::Space::Details& from = site.spaces(pairs[i].first).details();
    const v1::Space::Details& to = site.spaces(pairs[i].second).details();
    v1::Connection& way = *site.add_connections() = brief.connections(i);
    WriteDoorway(ways[i].from, way.between(0), *way.mutable_from());
    WriteDoorway(ways[i].to, way.between(1), *way.mutable_to());
    way.set_width(ToMetres(floor_plan::kDoorWidth * kTile));
    way.set_height(ToMetres(kDoorwayHeight));
    way.set_door_style(DoorBetween(from, to));
    if (ways[i].kind == Way::Kind::kAdjoining) {
      way.set_kind(v1::Connection::ADJOINING);
    } else if (ways[i].kind == Way::Kind::kPassage) {
      way.set_kind(v1::Connection::PASSAGE);
      way.set_mark(Letters(passages++));
    } else {
      way.set_kind(v1::Connection::CORRIDOR);
      AddCorridor(brief, ways[i], from.terrain().empty() ? from : to, site);
      way.set_corridor(site.spaces().rbegin()->id());
    }
  }
}

}  // namespace

absl::StatusOr<v1::Site> PlanSite(const v1::Brief& brief) {
  ASSIGN_OR_RETURN(const std::vector<Pair> pairs, ReadPairs(brief));
  std::vector<RoomSize> sizes;
  for (const v1::SpaceBrief& space : brief.spaces()) sizes.push_back(SizeOf(brief, space));
  const floor_plan::FloorPlan plan = floor_plan::PlanFloor(sizes, pairs, brief.seed());

  std::vector<Rect> floors;
  std::vector<Enclosure> rooms;
  for (const Rect& room : plan.rooms) rooms.push_back({.floor = {floors.emplace_back(InMm(room))}});
  for (size_t i = 0; i < pairs.size(); ++i) {
    const Way& way = plan.ways[i];
    const auto list = way.kind == Way::Kind::kPassage ? &Enclosure::recesses : &Enclosure::doorways;
    (rooms[pairs[i].first].*list).push_back(InMm(way.from.opening));
    (rooms[pairs[i].second].*list).push_back(InMm(way.to.opening));
    std::ranges::transform(way.corridor, std::back_inserter(floors), InMm);
  }

  v1::Site site;
  site.mutable_ground()->set_width(ToMetres(plan.size.width * kTile));
  site.mutable_ground()->set_depth(ToMetres(plan.size.depth * kTile));
  site.mutable_ground()->set_tile(ToMetres(kTile));
  for (int i = 0; i < brief.spaces_size(); ++i) {
    const v1::SpaceBrief& wanted = brief.spaces(i);
    // A room with no way in still looks as if it had one.
    if (rooms[i].doorways.empty() && rooms[i].recesses.empty()) {
      const int offset = (plan.rooms[i].width() - floor_plan::kDoorWidth) / 2;
      rooms[i].recesses = {
          InMm(Beyond(plan.rooms[i], Side::kNorth, offset, floor_plan::kDoorWidth, 0, 1))};
    }
    rooms[i].height = HeightOf(wanted);
    rooms[i].glazing = wanted.place().glazing();
    v1::Space& space = *site.add_spaces();
    space.set_id(wanted.id());
    Enclose(rooms[i], floors, space);
    Describe(brief, wanted, *space.mutable_details());
    NoteSize(wanted, sizes[i], plan.rooms[i], site);
    if (const double height = wanted.wishes().height();
        height > 0 && ToMm(height) != rooms[i].height) {
      site.add_notes(absl::StrCat(wanted.id(), " is ", ToMetres(rooms[i].height), " m high, not ",
                                  height, ", to hold its doors and props"));
    }
  }
  AddConnections(brief, pairs, plan.ways, site);
  for (v1::Space& space : *site.mutable_spaces()) space.set_place(space.details().place().name());
  return site;
}

}  // namespace diorama::placer
