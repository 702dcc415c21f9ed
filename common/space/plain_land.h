// Level land with a thin fence, for open ground that is not laid out as a site. It is a template
// because common/ links no messages.
#pragma once

#include <algorithm>
#include <cmath>

#include "common/space/room_message.h"

namespace diorama {

// Makes a v1::Space::Details open, with a fence `like` that one where it has its walls. Its bounds
// must have been checked. Returns its land.
template <typename Details, typename Finish, typename Fence>
auto& LayPlainLand(const Finish& cover, const Fence& like, Details& details) {
  constexpr double kCell = 1;  // Metres.
  const auto corners = [](double side) {
    return std::max(3, static_cast<int>(std::ceil(side / kCell)) + 1);
  };
  details.set_open(true);
  auto& land = *details.mutable_outdoors()->mutable_land();
  *land.mutable_cover() = cover;
  auto& heights = *land.mutable_heights();
  heights.set_cell(kCell);
  heights.set_columns(corners(details.bounds().width()));
  heights.set_rows(corners(details.bounds().depth()));
  heights.mutable_centimetres()->Resize(heights.columns() * heights.rows(), 0);
  for (const auto& stated : details.walls()) {
    const Rect wall = RectOf(stated).Moved(PointOf(details.bounds()) * -1);
    const Point half =
        wall.width() > wall.depth() ? Point{wall.width() / 2, 0} : Point{0, wall.depth() / 2};
    auto& fence = *land.add_fences() = like;
    fence.set_thickness(ToMetres(std::min(wall.width(), wall.depth())));
    WritePoint(wall.centre() - half, *fence.add_line());
    WritePoint(wall.centre() + half, *fence.add_line());
  }
  return land;
}

}  // namespace diorama
