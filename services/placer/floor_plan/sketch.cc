#include "services/placer/floor_plan/sketch.h"

#include <cstdlib>

namespace diorama::placer::floor_plan {
namespace {

bool IsClear(const Doorway& doorway, const std::vector<Doorway>& others) {
  return std::ranges::none_of(others, [&](const Doorway& other) {
    return other.opening.Grown(1).Overlaps(doorway.opening);
  });
}

Doorway DoorwayAt(const Rect& room, Side side, int offset) {
  return {side, Beyond(room, side, offset, kDoorWidth, 0, 1)};
}

}  // namespace

void Sketch::AddRoom(int room, const Rect& box) {
  rooms_[room] = box;
  AddFloor(box);
}

void Sketch::AddFloor(const Rect& box) {
  bounds_ = floors_.empty() ? box : Union(bounds_, box);
  floors_.push_back(box);
}

bool Sketch::IsFree(const Rect& box) const {
  const Rect walled = box.Grown(1);
  // The newest floors are the likeliest to be in the way.
  return std::none_of(floors_.rbegin(), floors_.rend(),
                      [&](const Rect& floor) { return floor.Overlaps(walled); });
}

std::vector<Doorway> Sketch::FreeDoorways(int room) const {
  std::vector<Doorway> free;
  for (const Side side : kSides) {
    for (int offset = 1; offset + kDoorWidth < LengthOf(rooms_[room], side); ++offset) {
      const Doorway doorway = DoorwayAt(rooms_[room], side, offset);
      if (IsClear(doorway, doorways_[room])) free.push_back(doorway);
    }
  }
  return free;
}

std::optional<Doorway> Sketch::SharedDoorway(int room, const Rect& other,
                                             const std::vector<Doorway>& taken) const {
  const Rect& box = rooms_[room];
  if (Gap(box, other) != 1) return std::nullopt;
  for (const Side side : kSides) {
    const Rect shared = Intersection(Beyond(box, side, 0, LengthOf(box, side), 1, 1), other);
    if (shared.empty()) continue;
    const int start = RunsAlongX(side) ? shared.x0 - box.x0 : shared.z0 - box.z0;
    const int slack = LengthOf(shared, side) - kDoorWidth;
    std::optional<Doorway> best;
    int least = slack;
    for (int step = 1; step < slack; ++step) {
      const Doorway doorway = DoorwayAt(box, side, start + step);
      const int off_centre = std::abs(2 * step - slack);
      if (off_centre < least && IsClear(doorway, doorways_[room]) && IsClear(doorway, taken)) {
        best = doorway;
        least = off_centre;
      }
    }
    return best;
  }
  return std::nullopt;
}

}  // namespace diorama::placer::floor_plan
