#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pipeline/world/walk_map.h"

namespace diorama::pipeline {

// The ways into an area, in its frame.
struct Entrances {
  std::vector<Point> doorways;  // Their middles.
  std::vector<Point> insides;
};

// A furnished area's floor as it is now: where one can walk, and how much room there is.
class RoomFloor {
 public:
  struct Place {
    Point point;
    double room;  // Metres to the nearest wall, doorway or thing.
  };

  // A walker passes through the placements whose ids are in `passable`.
  RoomFloor(const v1::Area& area, const Entrances& entrances,
            const std::vector<std::string>& passable = {});

  // Whether every way in leads to every other, and there is somewhere to stand.
  bool IsWalkable() const;

  // Where to stand to use a thing, if that is within arm's reach.
  std::optional<Point> StandFor(const v1::Placement& thing) const;

  // Points that can be walked to, the roomiest first, and of those the nearest to the middle.
  std::vector<Place> Places() const;

  const WalkMap& map() const { return map_; }

 private:
  const v1::Area& area_;
  const Entrances& entrances_;
  WalkMap map_;
};

}  // namespace diorama::pipeline
