#include "services/placer/problem/grid.h"

#include <algorithm>
#include <cstdlib>

namespace diorama::placer {
namespace {

constexpr Mm kLeastJamb = 60;
constexpr Mm kLeastLintel = 50;

// False if its wall has no cell for it. `taken` has the openings that are settled.
bool Snap(const Grid& grid, const OpeningPlan& own, const RoomPlan& plan,
          const std::vector<OpeningPlan>& taken, OpeningPlan& opening) {
  const Mm length = opening.edge % 2 == 0 ? plan.width : plan.depth;
  const int cells = std::max((length + grid.pitch / 2) / grid.pitch, 1);
  // Seen from the room, the south and west walls run from their high ends.
  const Mm within = opening.edge < 2 ? own.offset : grid.pitch - own.offset - own.width;
  const Mm middle = opening.offset + opening.width / 2;
  bool is_found = false;
  for (int cell = 0; cell < cells; ++cell) {
    OpeningPlan trial = own;
    trial.edge = opening.edge;
    const int64_t centre = (int64_t{cell} * grid.pitch + within + own.width / 2) * length;
    trial.offset = static_cast<Mm>(centre / cells / grid.pitch) - own.width / 2;
    trial.height = std::min(own.height, plan.height - own.sill - kLeastLintel);
    const auto is_near = [&](const OpeningPlan& other) {
      return trial.IsWithin(2 * kLeastJamb, other);
    };
    if (trial.offset < kLeastJamb || trial.offset + trial.width > length - kLeastJamb ||
        trial.height < own.height * 3 / 4 || std::ranges::any_of(taken, is_near)) {
      continue;
    }
    const auto away = [&](const OpeningPlan& it) {
      return std::abs(it.offset + it.width / 2 - middle);
    };
    if (!is_found || away(trial) < away(opening)) opening = trial;
    is_found = true;
  }
  return is_found;
}

}  // namespace

Mm InCells(const Grid& grid, Mm side, Mm least) {
  return grid.pitch *
         std::max((side + grid.pitch / 2) / grid.pitch, (least + grid.pitch - 1) / grid.pitch);
}

void SnapOpenings(const Grid& grid, const RoomPlan& given, RoomPlan& plan) {
  if (grid.pitch == 0 || !plan.outline.empty()) return;
  std::vector<OpeningPlan> taken = given.windows;
  for (OpeningPlan& door : plan.doors) {
    if (given.doors.empty()) Snap(grid, grid.door, plan, taken, door);
    taken.push_back(door);
  }
  if (!given.windows.empty()) return;
  for (OpeningPlan window : std::exchange(plan.windows, {})) {
    if (grid.window.width == 0 || !Snap(grid, grid.window, plan, taken, window)) continue;
    taken.push_back(plan.windows.emplace_back(window));
  }
}

}  // namespace diorama::placer
