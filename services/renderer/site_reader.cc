#include "absl/strings/ascii.h"
#include "common/look_words.h"
#include "common/mesh/colour.h"
#include "common/parallel.h"
#include "common/space/room_message.h"
#include "common/utf8.h"
#include "glm/geometric.hpp"
#include "services/renderer/site.h"

namespace diorama::renderer {
namespace {

// Limits, beyond any site that the placer makes. Lengths are metres.
constexpr size_t kMaxTextBytes = 1000;
constexpr double kSmallestTile = 0.3;
constexpr double kLargestOpening = 10;

constexpr float kGateHeight = 1.15F;  // Metres.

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
  space.plan = PlanOf(Room(std::move(plan)));
  Look& read = space.palette->look;
  read = {.door = Word(look.door()), .window = Word(look.window()), .light = Word(look.light())};
  ASSIGN_OR_RETURN(read.floor, ReadFinish(look.floor(), "place.look.floor"));
  ASSIGN_OR_RETURN(read.walls, ReadFinish(look.walls(), "place.look.walls"));
  if (!look.dado().material().empty() || !look.dado().colour().empty()) {
    ASSIGN_OR_RETURN(read.dado, ReadFinish(look.dado(), "place.look.dado"));
  }
  return absl::OkStatus();
}

template <typename Position>
absl::Status CheckOn(const v1::Ground& ground, const std::string& field, const Position& at) {
  RETURN_IF_ERROR(CheckRange(field + ".x", at.x(), 0, ground.width()));
  return CheckRange(field + ".z", at.z(), 0, ground.depth());
}

absl::Status CheckRectangle(const v1::Ground& ground, const std::string& field,
                            const v1::Rectangle& rectangle) {
  RETURN_IF_ERROR(CheckRange(field + ".width", rectangle.width(), 0, ground.width()));
  RETURN_IF_ERROR(CheckRange(field + ".depth", rectangle.depth(), 0, ground.depth()));
  return CheckOn(ground, field, rectangle);
}

// Errors name a field of its details.
absl::Status ReadDetails(const v1::Ground& ground, Space& space) {
  const v1::Space::Details& details = space.details();
  RETURN_IF_ERROR(CheckRectangle(ground, "bounds", details.bounds()));
  for (const auto& path : details.paths()) RETURN_IF_ERROR(CheckRectangle(ground, "paths", path));
  for (const v1::Pose& spawn : details.spawns()) {
    RETURN_IF_ERROR(CheckOn(ground, "spawns.position", spawn.position()));
  }
  RETURN_IF_ERROR(ReadRoomAndLook(details.room(), details.place().look(), space));
  space.plan.thickness = static_cast<float>(ground.tile() / 2);
  space.bounds = RectOf(details.bounds());
  space.origin = Bounds::Over(space.bounds).low;
  return absl::OkStatus();
}

absl::Status ReadSpaces(Site& site) {
  RETURN_IF_ERROR(CheckCount("spaces", site.scene.spaces_size(), kMaxSiteSpaces));
  site.spaces.reserve(site.scene.spaces_size());
  std::map<std::string, std::shared_ptr<Palette>> by_look;
  for (const v1::Space& stated : site.scene.spaces()) {
    const std::string field = absl::StrCat("spaces[", site.spaces.size(), "]");
    Space& space = site.spaces.emplace_back(Space{&stated});
    RETURN_IF_ERROR(CheckText(field + ".id", stated.id()));
    RETURN_IF_ERROR(CheckText(field + ".place", stated.place()));
    if (!site.by_id.emplace(stated.id(), &space).second) {
      return Invalid(field, ".id is used twice; give each its own");
    }
    const v1::Space::Details& details = stated.details();
    const std::string look =
        absl::StrCat(details.terrain(), ":", details.path().SerializeAsString(), ":",
                     details.place().look().SerializeAsString());
    space.palette = by_look.emplace(look, std::make_shared<Palette>()).first->second;
    const absl::Status read = ReadDetails(site.scene.ground(), space);
    if (!read.ok()) return Invalid(field, ".details.", read.message());
  }
  return absl::OkStatus();
}

// Marks the hole in the space's wall where the doorway is, if it has one there.
void Connect(const v1::Doorway& doorway, Space& space) {
  const glm::vec3 at(doorway.pose().position().x(), space.origin.y, doorway.pose().position().z());
  for (WallFace& wall : space.plan.walls) {
    for (Hole& hole : wall.holes) {
      const glm::vec3 middle = wall.At(hole.middle(), 0, -space.plan.thickness);
      hole.connected |=
          hole.door && glm::distance(space.origin + middle, at) < space.plan.thickness;
    }
  }
}

// `name` is the story's name for the door, if this doorway is to have it.
void AddDoorway(const v1::Connection& connection, const v1::Doorway& here, const v1::Doorway& there,
                bool has_leaf, const std::string& name, Space& space) {
  const bool is_recess = connection.kind() == v1::Connection::PASSAGE;
  const bool is_gate = connection.door_style() == "gate";
  Piece frame{.kind = Kind::kDoor,
              .space = &space,
              .id = name.empty() ? absl::StrCat(here.location(), ":door:", there.location()) : name,
              .position = {here.pose().position().x(), space.origin.y, here.pose().position().z()},
              .yaw = static_cast<float>(here.pose().yaw())};
  frame.position = InSite(frame, {0, 0, space.plan.thickness});
  const Bounds way{{-connection.width() / 2, 0, (is_recess ? -1 : -2) * space.plan.thickness},
                   {connection.width() / 2, is_gate ? kGateHeight : connection.height(), 0}};
  space.doorways.push_back({frame, way, is_gate ? "plank" : connection.door_style(),
                            has_leaf || is_recess, is_recess, connection.mark()});
}

absl::Status ReadConnections(Site& site) {
  RETURN_IF_ERROR(CheckCount("connections", site.scene.connections_size(), kMaxSiteConnections));
  std::set<std::string> named;
  for (int i = 0; i < site.scene.connections_size(); ++i) {
    const v1::Connection& connection = site.scene.connections(i);
    const std::string field = absl::StrCat("connections[", i, "]");
    RETURN_IF_ERROR(CheckRange(field + ".width", connection.width(), 0.5, kLargestOpening));
    RETURN_IF_ERROR(CheckRange(field + ".height", connection.height(), 0.5, kLargestOpening));
    RETURN_IF_ERROR(CheckText(field + ".mark", connection.mark()));
    RETURN_IF_ERROR(CheckText(field + ".door", connection.door()));
    const v1::Doorway* first = &connection.from();
    const v1::Doorway* second = &connection.to();
    const auto corridor = site.by_id.find(connection.corridor());
    for (const v1::Doorway* end : {first, second}) {
      RETURN_IF_ERROR(CheckOn(site.scene.ground(), field + ".pose", end->pose().position()));
      RETURN_IF_ERROR(CheckRange(field + ".pose.yaw", end->pose().yaw(), -360, 360));
      if (!site.by_id.contains(end->location())) {
        return Invalid(field, " leads to ", Quoted(end->location()), ", which is no space");
      }
      Connect(*end, *site.by_id[end->location()]);
      if (corridor != site.by_id.end()) Connect(*end, *corridor->second);
    }
    const bool adjoining = connection.kind() == v1::Connection::ADJOINING;
    // An outer door is in the building's wall, and of its materials.
    if (adjoining && site.by_id[first->location()]->outdoors()) std::swap(first, second);
    AddDoorway(connection, *first, *second, connection.has_door(),
               named.insert(connection.door()).second ? connection.door() : "",
               *site.by_id[first->location()]);
    if (!adjoining)
      AddDoorway(connection, *second, *first, false, "", *site.by_id[second->location()]);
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
    return site;
  }
  RETURN_IF_ERROR(CheckRange("ground.width", scene.ground().width(), 1, kFarthest));
  RETURN_IF_ERROR(CheckRange("ground.depth", scene.ground().depth(), 1, kFarthest));
  RETURN_IF_ERROR(CheckRange("ground.tile", scene.ground().tile(), kSmallestTile, 1));
  RETURN_IF_ERROR(ReadSpaces(site));
  RETURN_IF_ERROR(ReadConnections(site));
  return site;
}

void MakePalettes(int threads, Site& site) {
  std::set<const Palette*> seen;
  std::vector<const Space*> firsts;  // Of each look.
  for (const Space& space : site.spaces) {
    if (seen.insert(space.palette.get()).second) firsts.push_back(&space);
  }
  ParallelFor(static_cast<int>(firsts.size()), threads, [&](int i, int) {
    Palette& palette = *firsts[i]->palette;
    palette = MakePalette(palette.look, firsts.size() == 1 ? threads : 1);
    if (site.is_room()) return;
    const v1::Finish& path = firsts[i]->details().path();
    palette.path = MakeTexture(path.material(), ParseSrgb(path.colour())).value_or(palette.floor);
    // Dark, so that the plan of the building can be read from above.
    palette.section = Plain("section", Srgb(0x3b3f47), 0.9F);
    if (!firsts[i]->outdoors()) return;
    // A hedge or bank is the same all through.
    palette.skirting = false;
    palette.section = palette.outside = palette.walls;
  });
}

}  // namespace diorama::renderer
