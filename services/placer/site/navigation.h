#pragma once

#include <vector>

#include "common/space/body.h"
#include "diorama/v1/site.pb.h"
#include "services/placer/space/bit_grid.h"

namespace diorama::placer {

// Where the centre of the walker can be in a site: NavigationGrid of site.proto.
class Navigation {
 public:
  static constexpr Mm kCell = 100;

  // The walker starts at each of `entrances`, with every door open.
  Navigation(const v1::Site& site, const std::vector<Point>& entrances);

  // The middles of the cells within `window` that it reaches: of every `stride`th, across and down.
  std::vector<Point> Reached(const Rect& window, int stride) const;

  v1::NavigationGrid Grid() const;

 private:
  Cells CellsIn(const Rect& rect) const;
  void Block(const Body& body);

  int columns_;
  int rows_;
  BitGrid free_;
};

}  // namespace diorama::placer
