#include "services/mediator/level/plan_message.h"

#include <array>
#include <cmath>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "services/mediator/level/outline.h"

namespace diorama::level {
namespace {

constexpr std::array kWallNames = {"north", "east", "south", "west"};
constexpr double kDoorHeight = 2.1;    // Metres.
constexpr double kStepInside = 1.875;  // Tiles from the middle of a doorway.

// Rounded, so that the JSON says 1.2 and not 1.2000000000000002.
double Metres(double tiles) { return std::round(tiles * kTile * 1000) / 1000; }

void WriteBox(const Box& box, double unit, v1::Rectangle& rectangle) {
  rectangle.set_x(Metres(box.x0 * unit));
  rectangle.set_z(Metres(box.z0 * unit));
  rectangle.set_width(Metres(box.width() * unit));
  rectangle.set_depth(Metres(box.depth() * unit));
}

// `recesses` are doors in an unbroken wall.
void WriteArea(const std::vector<Box>& floor, const std::vector<Box>& openings,
               const std::vector<Box>& recesses, v1::Area& area) {
  const Box bounds = std::accumulate(floor.begin(), floor.end(), floor[0], Around);
  const std::vector<Tile> outline = OutlineOf(floor);
  WriteBox(bounds, 1, *area.mutable_bounds());
  for (const Box& box : floor) WriteBox(box, 1, *area.add_floor());
  for (const Box& wall : WallsAround(outline, openings)) WriteBox(wall, 0.5, *area.add_walls());

  v1::Room& room = *area.mutable_scene()->mutable_room();
  room.set_width(area.bounds().width());
  room.set_depth(area.bounds().depth());
  const bool rectangular = outline.size() == kWallNames.size();
  for (size_t i = 0; i < outline.size() && !rectangular; ++i) {
    v1::Corner& corner = *room.add_outline();
    corner.set_x(Metres(outline[i].x - bounds.x0));
    corner.set_z(Metres(outline[i].z - bounds.z0));
  }
  for (const std::vector<Box>* boxes : {&openings, &recesses}) {
    for (const Box& box : *boxes) {
      const EdgePlace place = PlaceOnOutline(outline, box);
      v1::Opening& door = *room.add_doors();
      if (rectangular) {
        door.set_wall(kWallNames[place.edge]);
      } else {
        door.set_edge(place.edge);
      }
      door.set_offset(Metres(place.offset));
      door.set_width(Metres(kDoorWidth));
      door.set_height(kDoorHeight);
    }
  }
}

void WriteDoorway(const Doorway& doorway, v1::Doorway& message) {
  constexpr std::array kYaws = {0, 270, 180, 90};
  constexpr std::array<Tile, 4> kInward = {{{0, 1}, {-1, 0}, {0, -1}, {1, 0}}};
  const auto side = static_cast<size_t>(doorway.side);
  const double x = (doorway.opening.x0 + doorway.opening.x1) / 2.0;
  const double z = (doorway.opening.z0 + doorway.opening.z1) / 2.0;
  message.mutable_pose()->mutable_position()->set_x(Metres(x));
  message.mutable_pose()->mutable_position()->set_z(Metres(z));
  message.mutable_pose()->set_yaw(kYaws[side]);
  message.mutable_inside()->set_x(Metres(x + kStepInside * kInward[side].x));
  message.mutable_inside()->set_z(Metres(z + kStepInside * kInward[side].z));
}

// A to Z, then AA.
std::string Letters(int index) {
  constexpr int kLetters = 26;
  return (index < kLetters ? "" : Letters(index / kLetters - 1)) +
         static_cast<char>('A' + index % kLetters);
}

void WriteRooms(const v1::PlanLevelRequest& request, const std::vector<Pair>& pairs,
                const FloorPlan& plan, v1::LevelPlan& message) {
  std::vector<std::vector<Box>> openings(plan.rooms.size());
  std::vector<std::vector<Box>> recesses(plan.rooms.size());
  for (size_t i = 0; i < pairs.size(); ++i) {
    auto& doors = plan.ways[i].kind == Way::Kind::kPassage ? recesses : openings;
    doors[pairs[i].first].push_back(plan.ways[i].from.opening);
    doors[pairs[i].second].push_back(plan.ways[i].to.opening);
  }
  for (int i = 0; i < request.rooms_size(); ++i) {
    const Box& room = plan.rooms[i];
    // A room with no way in still looks as if it had one.
    if (openings[i].empty() && recesses[i].empty()) {
      recesses[i].push_back(
          Beyond(room, Side::kNorth, (room.width() - kDoorWidth) / 2, kDoorWidth, 0, 1));
    }
    v1::Area& area = *message.add_areas();
    area.set_name(request.rooms(i).name());
    WriteArea({room}, openings[i], recesses[i], area);
  }
}

}  // namespace

v1::LevelPlan WritePlan(const v1::PlanLevelRequest& request, const std::vector<Pair>& pairs,
                        const FloorPlan& plan) {
  v1::LevelPlan message;
  message.set_width(Metres(plan.size.width));
  message.set_depth(Metres(plan.size.depth));
  message.set_tile(kTile);
  WriteRooms(request, pairs, plan, message);
  *message.mutable_connections() = request.connections();
  int passages = 0;
  for (int i = 0; i < request.connections_size(); ++i) {
    const Way& way = plan.ways[i];
    v1::Connection& connection = *message.mutable_connections(i);
    WriteDoorway(way.from, *connection.mutable_from());
    WriteDoorway(way.to, *connection.mutable_to());
    connection.set_width(Metres(kDoorWidth));
    connection.set_height(kDoorHeight);
    if (way.kind == Way::Kind::kAdjoining) {
      connection.set_kind(v1::Connection::ADJOINING);
    } else if (way.kind == Way::Kind::kPassage) {
      connection.set_kind(v1::Connection::PASSAGE);
      connection.set_mark(Letters(passages++));
    } else {
      connection.set_kind(v1::Connection::CORRIDOR);
      connection.set_corridor(
          absl::StrCat("corridor:", message.areas_size() - request.rooms_size() + 1));
      v1::Area& area = *message.add_areas();
      area.set_name(connection.corridor());
      area.set_corridor(true);
      WriteArea(way.corridor, {way.from.opening, way.to.opening}, {}, area);
    }
  }
  return message;
}

}  // namespace diorama::level
