#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "common/random.h"
#include "services/placer/floor_plan/floor_plan.h"

namespace diorama::placer::floor_plan {

// A plan while it is drawn: the floors so far, and the doorways in each room's walls.
class Sketch {
 public:
  explicit Sketch(size_t rooms) : rooms_(rooms), doorways_(rooms) {}

  void AddRoom(int room, const Rect& box);
  void AddFloor(const Rect& box);
  void AddDoorway(int room, const Doorway& doorway) { doorways_[room].push_back(doorway); }

  // Whether a floor here would leave a wall between itself and every other.
  bool IsFree(const Rect& box) const;

  // Every place in the room's walls for one more doorway, clear of corners and other doorways.
  std::vector<Doorway> FreeDoorways(int room) const;

  // The free doorway of `room` nearest the middle of a wall that it shares with `other`, which has
  // `taken` already.
  std::optional<Doorway> SharedDoorway(int room, const Rect& other,
                                       const std::vector<Doorway>& taken = {}) const;

  bool Has(int room) const { return !rooms_[room].empty(); }
  const std::vector<Rect>& rooms() const { return rooms_; }
  const std::vector<Rect>& floors() const { return floors_; }
  const std::vector<Doorway>& doorways(int room) const { return doorways_[room]; }
  const Rect& bounds() const { return bounds_; }

 private:
  std::vector<Rect> rooms_;
  std::vector<std::vector<Doorway>> doorways_;
  std::vector<Rect> floors_;  // Of rooms and corridors.
  Rect bounds_;
};

using Graph = std::vector<std::vector<int>>;  // The neighbours of each room.

// Where to put one more room: against a neighbour if it can be, or else in a straight line from
// one, or else beside the whole building. It avoids walling in a room that has neighbours still to
// come.
Rect ChooseFloor(const Sketch& sketch, const Graph& graph, int room, RoomSize size, Random& random);

// The shortest corridor with few bends between free doorways of two rooms, if there is one that is
// not tediously long. `work` grows by the tiles looked at.
std::optional<Way> FindCorridor(const Sketch& sketch, int from, int to, int64_t& work);

}  // namespace diorama::placer::floor_plan
