#include "absl/strings/ascii.h"
#include "common/look_words.h"
#include "common/mesh/colour.h"
#include "common/parallel.h"
#include "common/space/room_message.h"
#include "common/utf8.h"
#include "common/words.h"
#include "glm/geometric.hpp"
#include "services/renderer/land/own_land.h"
#include "services/renderer/shell/outside.h"
#include "services/renderer/site.h"

namespace diorama::renderer {
namespace {

// Limits, beyond any site that the placer makes. Lengths are metres.
constexpr size_t kMaxTextBytes = 1000;
constexpr double kSmallestTile = 0.2;
constexpr double kLargestOpening = 100;
constexpr double kOffTheGround = 1;
constexpr int kMostOpenCorners = 1000;

constexpr float kGateHeight = 1.15F;  // Metres.
// Metres from a doorway's pose to its door. Floors are up to three tiles apart.
constexpr float kFarthestDoor = 0.45F;

std::string Word(const std::string& text) {
  return absl::AsciiStrToLower(absl::StripAsciiWhitespace(text));
}

absl::StatusOr<Finish> ReadFinish(const v1::Finish& from, const std::string& field) {
  const Finish finish{Word(from.material()), ParseSrgb(Word(from.colour()))};
  if (finish.srgb || from.colour().empty()) return finish;
  return Invalid(field, ".colour is ", Quoted(from.colour()), "; write it like #8a5a36");
}

absl::Status CheckLookWords(const v1::Look& look) {
  for (const auto& [field, word] : {std::pair("floor", &look.floor().material()),
                                    {"walls", &look.walls().material()},
                                    {"dado", &look.dado().material()},
                                    {"ceiling", &look.ceiling().material()},
                                    {"trim", &look.trim().material()},
                                    {"door", &look.door()},
                                    {"window", &look.window()},
                                    {"light", &look.light()}}) {
    RETURN_IF_ERROR(CheckWord(absl::StrCat("place.look.", field), Word(*word), LookWords(field)));
  }
  return absl::OkStatus();
}

absl::Status ReadRoomAndLook(const v1::Room& room, const v1::Look& look, Space& space) {
  ASSIGN_OR_RETURN(RoomPlan plan, ReadRoom(room));
  if (plan.width == 0) return Invalid("room.width is 0; give the room a size or an outline");
  if (plan.height == 0) return Invalid("room.height is 0; give the room a height");
  for (const OpeningPlan& door : plan.doors) RETURN_IF_ERROR(CheckText("room.doors.to", door.to));
  space.plan = PlanOf(Room(std::move(plan)));
  Look& read = space.palette->look;
  read = {.door = Word(look.door()), .window = Word(look.window()), .light = Word(look.light())};
  ASSIGN_OR_RETURN(read.floor, ReadFinish(look.floor(), "place.look.floor"));
  ASSIGN_OR_RETURN(read.walls, ReadFinish(look.walls(), "place.look.walls"));
  for (const auto& [field, from, to] : {std::tuple("place.look.dado", &look.dado(), &read.dado),
                                        {"place.look.ceiling", &look.ceiling(), &read.ceiling},
                                        {"place.look.trim", &look.trim(), &read.trim}}) {
    if (from->material().empty() && from->colour().empty()) continue;
    ASSIGN_OR_RETURN(*to, ReadFinish(*from, field));
  }
  return absl::OkStatus();
}

template <typename Position>
absl::Status CheckOn(const v1::Ground& ground, const std::string& field, const Position& at) {
  RETURN_IF_ERROR(CheckRange(field + ".x", at.x(), ground.x() - kOffTheGround,
                             ground.x() + ground.width() + kOffTheGround));
  return CheckRange(field + ".z", at.z(), ground.z() - kOffTheGround,
                    ground.z() + ground.depth() + kOffTheGround);
}

absl::Status CheckRectangle(const v1::Ground& ground, const std::string& field,
                            const v1::Rectangle& rectangle) {
  RETURN_IF_ERROR(CheckRange(field + ".width", rectangle.width(), 0, ground.width()));
  RETURN_IF_ERROR(CheckRange(field + ".depth", rectangle.depth(), 0, ground.depth()));
  return CheckOn(ground, field, rectangle);
}

// Its outline, or else all the ground, is its floor.
absl::Status ReadOpenSpace(const v1::Ground& ground, Space& space) {
  Outline& outline = space.plan.outline;
  RETURN_IF_ERROR(CheckCount("outline", space.stated->outline_size(), kMostOpenCorners));
  for (const v1::Corner& corner : space.stated->outline()) {
    RETURN_IF_ERROR(CheckOn(ground, "outline", corner));
    outline.push_back(PointOf(corner));
  }
  for (const v1::Pose& spawn : space.details().spawns()) {
    RETURN_IF_ERROR(CheckOn(ground, "details.spawns.position", spawn.position()));
  }
  if (outline.size() < 3) outline = OutlineOf(RectOf(ground));
  space.bounds = Rect::Between(outline[0], outline[0]);
  for (const Point corner : outline)
    space.bounds = Union(space.bounds, Rect::Between(corner, corner));
  for (Point& corner : outline) corner = corner - space.bounds.corner();
  space.plan.region = Region::Of(outline);
  space.plan.bounds = space.bounds.Moved(space.bounds.corner() * -1);
  space.plan.thickness = static_cast<float>(ground.tile() / 2);
  space.origin = Bounds::Over(space.bounds).low;
  return absl::OkStatus();
}

// Errors name a field of its details.
absl::Status ReadDetails(const v1::Ground& ground, Space& space) {
  const v1::Space::Details& details = space.details();
  RETURN_IF_ERROR(CheckRectangle(ground, "bounds", details.bounds()));
  for (const v1::Pose& spawn : details.spawns()) {
    RETURN_IF_ERROR(CheckOn(ground, "spawns.position", spawn.position()));
  }
  RETURN_IF_ERROR(ReadRoomAndLook(details.room(), details.place().look(), space));
  space.plan.thickness = static_cast<float>(ground.tile() / 2);
  space.bounds = RectOf(details.bounds());
  RETURN_IF_ERROR(CheckRange("elevation", details.elevation(), -kFarthest, kFarthest));
  space.origin = Bounds::Over(space.bounds, static_cast<float>(details.elevation())).low;
  if (details.has_outdoors() && !details.open()) return Invalid("outdoors needs open to be true");
  return details.has_outdoors() ? ReadOwnLand(space) : absl::OkStatus();
}

absl::Status ReadSpaces(Site& site) {
  if (site.scene.spaces().empty()) return Invalid("spaces is empty; there is nothing to draw");
  RETURN_IF_ERROR(CheckCount("spaces", site.scene.spaces_size(), kMaxSiteSpaces));
  site.spaces.reserve(site.scene.spaces_size());
  std::map<std::string, std::shared_ptr<Palette>> by_look;
  for (const v1::Space& stated : site.scene.spaces()) {
    const std::string field = absl::StrCat("spaces[", site.spaces.size(), "]");
    Space& space = site.spaces.emplace_back(Space{&stated});
    RETURN_IF_ERROR(CheckText(field + ".id", stated.id()));
    RETURN_IF_ERROR(CheckText(field + ".place", stated.place()));
    RETURN_IF_ERROR(CheckRange(field + ".storey", stated.storey(), -kMaxStoreys, kMaxStoreys));
    if (!site.by_id.emplace(stated.id(), &space).second) {
      return Invalid(field, ".id is used twice; give each its own");
    }
    const v1::Space::Details& details = stated.details();
    const std::string look = absl::StrCat(details.open(), details.has_outdoors(), ":",
                                          details.place().look().SerializeAsString());
    space.palette = by_look.emplace(look, std::make_shared<Palette>()).first->second;
    if (details.open() && !details.has_outdoors()) {
      if (!site.scene.has_land())
        return Invalid(field, " is open ground, but the scene has no land");
      const absl::Status read = ReadOpenSpace(site.scene.ground(), space);
      if (!read.ok()) return Invalid(field, ".", read.message());
      continue;
    }
    const absl::Status read = ReadDetails(site.scene.ground(), space);
    if (!read.ok()) return Invalid(field, ".details.", read.message());
  }
  return absl::OkStatus();
}

void ListStoreys(Site& site) {
  std::map<int, std::vector<const Space*>> by_number;
  for (const Space& space : site.spaces) by_number[space.stated->storey()].push_back(&space);
  for (auto& [number, spaces] : by_number) {
    const Space* lowest = std::ranges::min(spaces, {}, [](const Space* s) { return s->origin.y; });
    site.storeys.push_back({number, lowest->origin.y, std::move(spaces)});
  }
}

absl::Status ReadBuilding(Site& site) {
  const v1::Building& building = site.scene.building();
  RETURN_IF_ERROR(CheckRange("building.roof", building.roof(), 0, v1::Building::Roof_MAX));
  RETURN_IF_ERROR(CheckRange("building.front", building.front(), -360, 360));
  RETURN_IF_ERROR(CheckText("building.sign", building.sign()));
  site.exterior.is_grounded =
      building.roof() != v1::Building::DECK && building.roof() != v1::Building::SHELL;
  ASSIGN_OR_RETURN(site.exterior.facade_finish, ReadFinish(building.facade(), "building.facade"));
  ASSIGN_OR_RETURN(site.exterior.roofing_finish,
                   ReadFinish(building.roofing(), "building.roofing"));
  return absl::OkStatus();
}

// Where a doorway passes one space's wall.
struct Passing {
  Space* space = nullptr;  // None outside.
  Hole* hole = nullptr;    // If the wall has one there.
  Piece frame;             // On the wall's inner face.
  float depth = 0;         // From there to the doorway's pose.
};

// Marks the hole, so that it gets no door of its own.
Passing Connect(const v1::Doorway& doorway, Space& space) {
  const glm::vec3 at(doorway.pose().position().x(), space.origin.y, doorway.pose().position().z());
  Passing passing{.space = &space,
                  .frame = {.kind = Kind::kDoor,
                            .space = &space,
                            .position = at,
                            .yaw = static_cast<float>(doorway.pose().yaw())},
                  .depth = space.plan.thickness};
  float nearest = kFarthestDoor;
  for (WallFace& wall : space.plan.walls) {
    for (Hole& hole : wall.holes) {
      const glm::vec2 away = Level(space.origin + wall.At(hole.middle(), 0, 0) - at);
      if (!hole.door || glm::length(away) >= nearest) continue;
      nearest = glm::length(away);
      passing.hole = &hole;
      passing.depth = std::max(glm::dot(away, wall.inward()), 0.0F);
      passing.frame.yaw = YawOf(wall.inward());
    }
  }
  if (passing.hole != nullptr) passing.hole->connected = true;
  passing.frame.position = InSite(passing.frame, {0, 0, passing.depth});
  return passing;
}

// `depth` is that of all the walls that it passes.
void AddDoorway(const v1::Connection& connection, const Passing& here, const Passing& there,
                float depth, bool has_leaf, const Site& site) {
  const bool is_recess = connection.kind() == v1::Connection::PASSAGE;
  const bool is_gate = connection.door_style() == "gate";
  Space& space = *here.space;
  const std::string& style =
      connection.door_style().empty() ? space.palette->look.door : connection.door_style();
  Doorway doorway{
      .frame = here.frame,
      .way = {{-connection.width() / 2, 0, is_recess ? -space.plan.thickness : -depth},
              {connection.width() / 2, is_gate ? kGateHeight : connection.height(), 0}},
      .style = is_gate ? "plank" : style,
      .has_leaf = has_leaf || is_recess,
      .is_recess = is_recess,
      .mark = connection.mark(),
      .kind = here.hole == nullptr ? OpeningPlan::Kind::kPlain : here.hole->kind,
      .has_casing = (site.scene.has_building() || site.scene.has_land()) && !space.is_open(),
      .leads_out = there.space == nullptr || there.space->is_open()};
  if (connection.look() == "bridge") {
    doorway.bridged_here = space.is_open();
    doorway.bridged_beyond = connection.kind() == v1::Connection::ADJOINING && doorway.leads_out;
  }
  doorway.frame.id =
      absl::StrCat(space.id(), ":door:", there.space == nullptr ? kOutside : there.space->id());
  // Both walls have one shape of hole, and a leaf is square.
  if (doorway.has_leaf) doorway.kind = OpeningPlan::Kind::kPlain;
  if (here.hole != nullptr) here.hole->kind = doorway.kind;
  if (there.hole != nullptr && connection.kind() == v1::Connection::ADJOINING) {
    there.hole->kind = doorway.kind;
  }
  space.doorways.push_back(std::move(doorway));
}

// Tests an id of a connection's ends.
auto IsInTheOpen(const Site& site) {
  return [&site](const std::string& id) {
    return id == kOutside || (site.by_id.contains(id) && site.by_id.at(id)->is_open());
  };
}

// The ends that are in a space, with an indoor one first.
absl::StatusOr<std::vector<const v1::Doorway*>> ReadEnds(const v1::Connection& connection,
                                                         const std::string& field, Site& site) {
  std::vector<const v1::Doorway*> ends;
  bool may_be_outside = std::ranges::any_of(connection.between(), IsInTheOpen(site));
  for (const v1::Doorway* end : {&connection.from(), &connection.to()}) {
    if (!site.by_id.contains(end->location())) {
      if (std::exchange(may_be_outside, false)) continue;
      return Invalid(field, " leads to ", Quoted(end->location()), ", which is no space");
    }
    RETURN_IF_ERROR(CheckOn(site.scene.ground(), field + ".pose", end->pose().position()));
    RETURN_IF_ERROR(CheckRange(field + ".pose.yaw", end->pose().yaw(), -360, 360));
    ends.push_back(end);
  }
  // An outer door is in the building's wall, and of its materials.
  if (connection.kind() == v1::Connection::ADJOINING &&
      site.by_id[ends[0]->location()]->is_open()) {
    std::ranges::reverse(ends);
  }
  return ends;
}

absl::Status ReadConnections(Site& site) {
  RETURN_IF_ERROR(CheckCount("connections", site.scene.connections_size(), kMaxSiteConnections));
  std::set<std::string> named = {""};
  const auto tile = static_cast<float>(site.scene.ground().tile());
  for (int i = 0; i < site.scene.connections_size(); ++i) {
    const v1::Connection& connection = site.scene.connections(i);
    const std::string field = absl::StrCat("connections[", i, "]");
    // Open ground has no doors.
    if (site.scene.has_land() && !connection.between().empty() &&
        std::ranges::all_of(connection.between(), IsInTheOpen(site)))
      continue;
    ASSIGN_OR_RETURN(const std::vector<const v1::Doorway*> ends, ReadEnds(connection, field, site));
    // In a building, each leg of the way through a corridor is a connection too.
    const bool has_legs = connection.kind() == v1::Connection::CORRIDOR &&
                          (site.scene.has_building() || site.scene.has_land()) &&
                          !site.scene.has_cast();
    if (connection.kind() == v1::Connection::STAIRS || has_legs) continue;
    RETURN_IF_ERROR(CheckRange(field + ".width", connection.width(), 0.5, kLargestOpening));
    RETURN_IF_ERROR(CheckRange(field + ".height", connection.height(), 0.5, kLargestOpening));
    RETURN_IF_ERROR(CheckText(field + ".mark", connection.mark()));
    RETURN_IF_ERROR(CheckText(field + ".door", connection.door()));
    const auto corridor = site.by_id.find(connection.corridor());
    std::array<Passing, 2> sides;
    std::array<float, 2> depths = {tile, tile};
    for (size_t end = 0; end < ends.size(); ++end) {
      sides[end] = Connect(*ends[end], *site.by_id[ends[end]->location()]);
      if (corridor == site.by_id.end()) continue;
      depths[end] = sides[end].depth + Connect(*ends[end], *corridor->second).depth;
    }
    const bool is_one_opening = ends.size() == 1 || connection.kind() == v1::Connection::ADJOINING;
    if (is_one_opening) depths[0] = sides[0].depth + sides[1].depth;
    AddDoorway(connection, sides[0], sides[1], std::max(depths[0], tile), connection.has_door(),
               site);
    if (named.insert(connection.door()).second) {
      sides[0].space->doorways.back().frame.id = connection.door();
    }
    if (is_one_opening) continue;
    AddDoorway(connection, sides[1], sides[0], std::max(depths[1], tile), false, site);
  }
  // Two spaces may share several doorways, and a hall have two doors to the outside.
  std::map<std::string, int> uses;
  for (Space& space : site.spaces) {
    for (Doorway& doorway : space.doorways) {
      if (const int use = ++uses[doorway.frame.id]; use > 1)
        absl::StrAppend(&doorway.frame.id, ":", use);
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckText(const std::string& field, const std::string& text) {
  if (text.size() <= kMaxTextBytes && IsUtf8(text)) return absl::OkStatus();
  return Invalid(field, " must be UTF-8 text of at most ", kMaxTextBytes, " bytes");
}

absl::StatusOr<Site> ReadSite(const v1::Scene& scene) {
  Site site{scene};
  if (site.is_room()) {
    Space& room = site.spaces.emplace_back(Space{.palette = std::make_shared<Palette>()});
    RETURN_IF_ERROR(ReadRoomAndLook(scene.room(), scene.place().look(), room));
    // That release wrote any word that the facts had, and drew the default for it.
    if (scene.versions().generator() != "0.1.0")
      RETURN_IF_ERROR(CheckLookWords(scene.place().look()));
    ListStoreys(site);
    return site;
  }
  RETURN_IF_ERROR(CheckRange("ground.width", scene.ground().width(), 1, kFarthest));
  RETURN_IF_ERROR(CheckRange("ground.depth", scene.ground().depth(), 1, kFarthest));
  RETURN_IF_ERROR(CheckRange("ground.tile", scene.ground().tile(), kSmallestTile, 1));
  RETURN_IF_ERROR(CheckRange("ground.x", scene.ground().x(), -2 * kFarthest, kFarthest));
  RETURN_IF_ERROR(CheckRange("ground.z", scene.ground().z(), -2 * kFarthest, kFarthest));
  RETURN_IF_ERROR(ReadBuilding(site));
  RETURN_IF_ERROR(ReadSpaces(site));
  ListStoreys(site);
  RETURN_IF_ERROR(ReadConnections(site));
  if (scene.has_land()) RETURN_IF_ERROR(ReadLand(site));
  return site;
}

void MakePalettes(int threads, Site& site) {
  // In the order of Building.Roof.
  constexpr std::array kRoofings = {"roof tiles", "slate",  "concrete", "flagstones", "slate",
                                    "metal",      "planks", "panels",   "rock"};
  if (site.scene.has_building() && !site.is_room()) {
    PaintExterior(kRoofings[site.scene.building().roof()], site.exterior);
    // Mud and scrap have no dressed stone.
    if (HasAddition(site, "roof beams"))
      site.exterior.dressing = site.exterior.footing = site.exterior.facade;
    // Under such eaves it is the timbers that are lacquered, and the plaster is white.
    if (HasAddition(site, "tiered eaves") && IsHalfTimbered(site.exterior)) {
      site.exterior.dressing = site.exterior.facade;
      site.exterior.facade = *MakeTexture("render");
    }
    if (HasAddition(site, "patches")) site.exterior.dressing = Timber();
  }
  std::set<const Palette*> seen;
  std::vector<const Space*> firsts;  // Of each look.
  for (const Space& space : site.spaces) {
    const bool has_shell = !space.is_open() || space.land != nullptr;
    if (has_shell && seen.insert(space.palette.get()).second) firsts.push_back(&space);
  }
  ParallelFor(static_cast<int>(firsts.size()), threads, [&](int i, int) {
    Palette& palette = *firsts[i]->palette;
    palette = MakePalette(palette.look, firsts.size() == 1 ? threads : 1);
    if (site.is_room()) return;
    // Dark, so that the plan of the building can be read from above.
    palette.section = Plain("section", Srgb(0x3b3f47), 0.9F);
  });
}

}  // namespace diorama::renderer
