#pragma once

#include <optional>
#include <vector>

#include "common/space/body.h"
#include "common/space/built_room.h"
#include "diorama/v1/site.pb.h"
#include "services/placer/outdoors/footing.h"
#include "services/placer/space/bit_grid.h"

namespace diorama::placer {

// A space of a site as it is built and furnished. Points and heights are the site's.
struct FurnishedSpace {
  const v1::Space::Details* details = nullptr;
  BuiltRoom room;
  Rect bounds;
  std::vector<const v1::Placement*> things;
  std::optional<outdoors::Footing> footing;  // Of open ground.

  Mm FloorAt(Point point) const {
    if (footing) return footing->HeightAt(point);
    return ToMm(details->elevation()) + room.LevelAt(point - bounds.corner());
  }
  // Its box, with heights from the floor under it.
  Box OverFloor(const Body& body) const {
    const Mm floor = FloorAt(body.pose.at);
    return {body.box.rect, body.box.low - floor, body.box.high - floor};
  }
};

// Where the centre of the walker can be on one storey: NavigationGrid of site.proto.
class Navigation {
 public:
  static constexpr Mm kCell = 100;

  // The walker starts at each door, with all of them open, and at each end of a flight of stairs.
  Navigation(const v1::Ground& ground, const std::vector<const FurnishedSpace*>& spaces);

  // The middles of the cells within `window` that it reaches: of every `stride`th, across and down.
  std::vector<Point> Reached(const Rect& window, int stride) const;

  v1::NavigationGrid Grid() const;

 private:
  Cells CellsIn(const Rect& rect) const;
  void Block(const Body& body);
  void OpenThreshold(const Body& door, Point origin);
  void Block(const Rect& rect);

  int columns_;
  int rows_;
  BitGrid free_;
};

}  // namespace diorama::placer
