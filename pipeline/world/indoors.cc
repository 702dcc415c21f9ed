#include "pipeline/world/indoors.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "common/status_macros.h"
#include "pipeline/furnishing.h"
#include "pipeline/world/footprint.h"

namespace diorama::pipeline {
namespace {

// All in metres.
constexpr double kLowestCeiling = 2.5;
constexpr double kHeadroom = 0.1;  // Over the tallest prop.
constexpr double kWindowWidth = 1.2;
constexpr double kWindowPitch = 2.2;
constexpr double kPier = 0.3;  // Between a window and a door.
constexpr double kView = 1.5;  // Of open ground before a window.

struct Wall {
  const char* name;
  bool along_x;
  bool far;  // At the greater x or z.
};

// A view from above faces the north wall, and hardly sees the south one.
constexpr std::array<Wall, 4> kWalls = {
    {{"north", true, false}, {"west", false, false}, {"east", false, true}, {"south", true, true}}};

bool HasView(const v1::LevelPlan& plan, const v1::Rectangle& room, const Wall& wall,
             double offset) {
  const double out =
      wall.far ? (wall.along_x ? room.depth() : room.width()) + kPier : -kPier - kView;
  const double x = room.x() + (wall.along_x ? offset : out);
  const double z = room.z() + (wall.along_x ? out : offset);
  const double width = wall.along_x ? kWindowWidth : kView;
  const double depth = wall.along_x ? kView : kWindowWidth;
  return std::ranges::none_of(plan.areas(), [&](const v1::Area& area) {
    return std::ranges::any_of(area.floor(), [&](const v1::Rectangle& floor) {
      return floor.x() - kPier < x + width && x < floor.x() + floor.width() + kPier &&
             floor.z() - kPier < z + depth && z < floor.z() + floor.depth() + kPier &&
             &area.bounds() != &room;
    });
  });
}

void AddWindows(const v1::LevelPlan& plan, const v1::Rectangle& bounds, double glazing,
                v1::Room& room) {
  if (glazing <= 0) return;
  const double side = std::sqrt(room.width() * room.depth());
  const int64_t wanted = std::max<int64_t>(std::lround(2 * side * glazing / kWindowWidth), 1);
  for (const Wall& wall : kWalls) {
    const double length = wall.along_x ? room.width() : room.depth();
    // No one wall takes them all, since furniture needs it too.
    const int64_t count = std::min({static_cast<int64_t>(length / kWindowPitch),
                                    wanted - room.windows_size(), (wanted + 2) / 2});
    for (int i = 0; i < count; ++i) {
      const double offset =
          Rounded(length * (i + 0.5) / static_cast<double>(count) - kWindowWidth / 2);
      const auto in_the_way = [&](const v1::Opening& door) {
        return door.wall() == wall.name && door.offset() < offset + kWindowWidth + kPier &&
               offset < door.offset() + door.width() + kPier;
      };
      if (std::ranges::any_of(room.doors(), in_the_way) || !HasView(plan, bounds, wall, offset)) {
        continue;
      }
      v1::Opening& window = *room.add_windows();
      window.set_wall(wall.name);
      window.set_offset(offset);
      window.set_width(kWindowWidth);
    }
  }
}

}  // namespace

absl::Status FurnishRoom(const Workshop& workshop, const Setting& setting,
                         const v1::LevelPlan& plan, v1::Area& area) {
  v1::SceneRequest request = setting.request;
  v1::ExpandReply expansion = setting.expansion;
  v1::Room& room = *request.mutable_room();
  room = area.scene().room();
  room.set_height(std::max(expansion.place().height(), kLowestCeiling));
  for (const v1::Object& prop : request.objects()) {
    room.set_height(std::max(room.height(), Rounded(prop.size().height() + kHeadroom)));
  }
  const auto planned = std::ranges::find(plan.areas(), area.name(), &v1::Area::name);
  AddWindows(plan, planned->bounds(), expansion.place().glazing(), room);
  // Or the placer would add its own, in walls that are shared.
  if (room.windows().empty()) expansion.mutable_place()->set_glazing(0);
  ASSIGN_OR_RETURN(*area.mutable_scene(),
                   FurnishScene(request, workshop.versions, expansion, workshop.stages));
  return absl::OkStatus();
}

}  // namespace diorama::pipeline
