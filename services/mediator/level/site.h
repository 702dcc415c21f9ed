#pragma once

#include <optional>
#include <vector>

#include "services/mediator/level/floor_plan.h"

namespace diorama::level {

// A plan while it is drawn: the floors so far, and the doorways in each room's walls.
class Site {
 public:
  explicit Site(size_t rooms) : rooms_(rooms), doorways_(rooms) {}

  void AddRoom(int room, const Box& box);
  void AddFloor(const Box& box);
  void AddDoorway(int room, const Doorway& doorway) { doorways_[room].push_back(doorway); }

  // Whether a floor here would leave a wall between itself and every other.
  bool IsFree(const Box& box) const;

  // Every place in the room's walls for one more doorway, clear of corners and other doorways.
  std::vector<Doorway> FreeDoorways(int room) const;

  // The free doorway of `room` nearest the middle of a wall that it shares with `other`, which has
  // `taken` already.
  std::optional<Doorway> SharedDoorway(int room, const Box& other,
                                       const std::vector<Doorway>& taken = {}) const;

  bool Has(int room) const { return !rooms_[room].empty(); }
  const std::vector<Box>& rooms() const { return rooms_; }
  const std::vector<Box>& floors() const { return floors_; }
  const std::vector<Doorway>& doorways(int room) const { return doorways_[room]; }
  const Box& bounds() const { return bounds_; }

 private:
  std::vector<Box> rooms_;
  std::vector<std::vector<Doorway>> doorways_;
  std::vector<Box> floors_;  // Of rooms and corridors.
  Box bounds_;
};

}  // namespace diorama::level
