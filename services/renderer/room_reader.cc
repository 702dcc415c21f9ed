#include "services/renderer/room_reader.h"

#include <algorithm>
#include <array>
#include <vector>

#include "absl/strings/ascii.h"
#include "common/look_words.h"
#include "common/mesh/colour.h"
#include "common/status_macros.h"
#include "services/renderer/field_checks.h"

namespace diorama::renderer {
namespace {

// Limits, far beyond any real room. Lengths are metres.
constexpr double kShortest = 0.1;  // Of a room or an opening.
constexpr double kTallestRoom = 100;
constexpr int kMaxCorners = 256;
constexpr int kMaxOpenings = 500;

// The defaults of space.proto.
constexpr double kDoorHeight = 2.05;
constexpr double kWindowHeight = 1.2;
constexpr double kWindowSill = 0.9;

std::string Word(const std::string& text) {
  return absl::AsciiStrToLower(absl::StripAsciiWhitespace(text));
}

absl::StatusOr<std::vector<glm::vec2>> ReadCorners(const v1::Room& room) {
  if (room.outline().empty()) {
    RETURN_IF_ERROR(CheckRange("room.width", room.width(), kShortest, kFarthest));
    RETURN_IF_ERROR(CheckRange("room.depth", room.depth(), kShortest, kFarthest));
    return std::vector<glm::vec2>{
        {0, 0}, {room.width(), 0}, {room.width(), room.depth()}, {0, room.depth()}};
  }
  RETURN_IF_ERROR(CheckCount("room.outline", room.outline_size(), kMaxCorners));
  std::vector<glm::vec2> corners;
  for (const v1::Corner& corner : room.outline()) {
    const std::string field = absl::StrCat("room.outline[", corners.size(), "]");
    RETURN_IF_ERROR(CheckRange(field + ".x", corner.x(), -kFarthest, kFarthest));
    RETURN_IF_ERROR(CheckRange(field + ".z", corner.z(), -kFarthest, kFarthest));
    corners.emplace_back(corner.x(), corner.z());
  }
  return corners;
}

absl::StatusOr<Wall*> WallOf(const v1::Opening& opening, const std::string& field, bool outlined,
                             FloorPlan& plan) {
  if (opening.has_edge()) {
    const auto wall = std::ranges::find(plan.walls, opening.edge(), &Wall::edge);
    if (wall != plan.walls.end()) return &*wall;
    return Invalid(field, ".edge is ", opening.edge(), ", and the room has no such wall");
  }
  if (outlined) return Invalid(field, " needs an edge, since the room has an outline");
  constexpr std::array kNames = {"north", "east", "south", "west"};
  const auto* name = std::ranges::find(kNames, Word(opening.wall()));
  if (name != kNames.end()) return &plan.walls[name - kNames.begin()];
  return Invalid(field, ".wall is ", Quoted(opening.wall()), "; use north, east, south or west");
}

absl::Status AddOpening(const v1::Opening& from, const std::string& field, bool door, Wall& wall,
                        double ceiling) {
  RETURN_IF_ERROR(CheckRange(field + ".width", from.width(), kShortest, wall.length + kSlack));
  RETURN_IF_ERROR(
      CheckRange(field + ".offset", from.offset(), -kSlack, wall.length - from.width() + kSlack));
  const double sill = door ? 0 : from.has_sill() ? from.sill() : kWindowSill;
  const double height = from.height() != 0 ? from.height() : door ? kDoorHeight : kWindowHeight;
  RETURN_IF_ERROR(CheckRange(field + ".sill", sill, 0, ceiling - kShortest));
  RETURN_IF_ERROR(CheckRange(field + ".height", height, kShortest, kTallestRoom));
  // An offset runs from the wall's low end, which may be its right-hand one.
  const double start =
      wall.along.x + wall.along.y > 0 ? from.offset() : wall.length - from.offset() - from.width();
  wall.openings.push_back({door, static_cast<float>(start),
                           static_cast<float>(start + from.width()), static_cast<float>(sill),
                           static_cast<float>(std::min(sill + height, ceiling))});
  return absl::OkStatus();
}

absl::StatusOr<Finish> ReadFinish(const v1::Finish& from, const std::string& field) {
  const Finish finish{Word(from.material()), ParseSrgb(Word(from.colour()))};
  if (finish.srgb || from.colour().empty()) return finish;
  return Invalid("place.look.", field, ".colour is ", Quoted(from.colour()),
                 "; write it like #8a5a36");
}

}  // namespace

absl::StatusOr<FloorPlan> ReadFloorPlan(const v1::Room& room) {
  ASSIGN_OR_RETURN(const std::vector<glm::vec2> corners, ReadCorners(room));
  RETURN_IF_ERROR(CheckRange("room.height", room.height(), kShortest, kTallestRoom));
  ASSIGN_OR_RETURN(FloorPlan plan, PlanAround(corners, static_cast<float>(room.height())));
  for (const bool door : {true, false}) {
    const auto& openings = door ? room.doors() : room.windows();
    const std::string list = door ? "room.doors" : "room.windows";
    RETURN_IF_ERROR(CheckCount(list, openings.size(), kMaxOpenings));
    for (int i = 0; i < openings.size(); ++i) {
      const std::string field = absl::StrCat(list, "[", i, "]");
      ASSIGN_OR_RETURN(Wall * wall, WallOf(openings[i], field, !room.outline().empty(), plan));
      RETURN_IF_ERROR(AddOpening(openings[i], field, door, *wall, room.height()));
    }
  }
  return plan;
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

absl::StatusOr<Look> ReadLook(const v1::Look& look) {
  Look read{.door = Word(look.door()), .window = Word(look.window()), .light = Word(look.light())};
  ASSIGN_OR_RETURN(read.floor, ReadFinish(look.floor(), "floor"));
  ASSIGN_OR_RETURN(read.walls, ReadFinish(look.walls(), "walls"));
  if (!look.dado().material().empty() || !look.dado().colour().empty()) {
    ASSIGN_OR_RETURN(read.dado, ReadFinish(look.dado(), "dado"));
  }
  return read;
}

}  // namespace diorama::renderer
