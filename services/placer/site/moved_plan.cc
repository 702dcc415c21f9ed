#include "services/placer/site/moved_plan.h"

#include "common/space/room_message.h"

namespace diorama::placer {
namespace {

// Its own frame still starts at the north-west corner of its bounds.
void TurnRoom(int turn, v1::Room& message) {
  absl::StatusOr<RoomPlan> read = ReadRoom(message);
  if (turn == 0 || !read.ok()) return;
  const Room old(*read);
  RoomPlan& plan = *read;
  const Rect bounds = Turned(old.bounds(), turn);
  const Pose frame = {bounds.corner() * -1, 0, turn};
  plan.width = bounds.width();
  plan.depth = bounds.depth();
  for (Point& corner : plan.outline) corner = frame.ToRoom(corner);
  for (Stairs& stairs : plan.stairs) {
    stairs.area = frame.ToRoom(stairs.area);
    stairs.turn = (stairs.turn + turn) & 3;
  }
  const auto turn_openings = [&](const std::vector<Opening>& located,
                                 std::vector<OpeningPlan>& openings) {
    for (size_t i = 0; i < openings.size(); ++i) {
      OpeningPlan& opening = openings[i];
      if (plan.outline.empty()) opening.edge = (opening.edge - turn) & 3;
      const Wall& was = old.walls()[located[i].wall];
      Wall now = was;
      now.frame.turn = (was.frame.turn + turn) & 3;
      opening.offset = std::max(now.FromLowEnd(located[i].along) - opening.width / 2, 0);
    }
  };
  turn_openings(old.doors(), plan.doors);
  turn_openings(old.windows(), plan.windows);
  WriteRoom(plan, message);
}

}  // namespace

void MovePlan(const Pose& frame, const std::string& prefix, v1::Site& plan) {
  const auto move = [&](auto& at) { WritePoint(frame.ToRoom(PointOf(at)), at); };
  const auto move_rect = [&](v1::Rectangle& rect) { WriteRect(frame.ToRoom(RectOf(rect)), rect); };
  const auto lifted = [&](double y) { return ToMetres(ToMm(y) + frame.y); };
  const auto rename = [&](std::string& id) {
    if (!id.empty() && id != kOutside) id.insert(0, prefix);
  };
  for (v1::Space& space : *plan.mutable_spaces()) {
    rename(*space.mutable_id());
    v1::Space::Details& details = *space.mutable_details();
    std::ranges::for_each(*space.mutable_outline(), move);
    move_rect(*details.mutable_bounds());
    std::ranges::for_each(*details.mutable_floor(), move_rect);
    std::ranges::for_each(*details.mutable_walls(), move_rect);
    details.set_elevation(lifted(details.elevation()));
    TurnRoom(frame.turn, *details.mutable_room());
  }
  const auto move_doorway = [&](v1::Doorway& doorway) {
    rename(*doorway.mutable_location());
    for (v1::Position* at :
         {doorway.mutable_pose()->mutable_position(), doorway.mutable_inside()}) {
      move(*at);
      at->set_y(lifted(at->y()));
    }
    doorway.mutable_pose()->set_yaw(std::fmod(doorway.pose().yaw() + frame.yaw(), 360));
  };
  for (v1::Connection& way : *plan.mutable_connections()) {
    std::ranges::for_each(*way.mutable_between(), rename);
    rename(*way.mutable_corridor());
    if (way.has_from()) move_doorway(*way.mutable_from());
    if (way.has_to()) move_doorway(*way.mutable_to());
  }
  plan.mutable_building()->set_front(std::fmod(plan.building().front() + frame.yaw(), 360));
}

}  // namespace diorama::placer
