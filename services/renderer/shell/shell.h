#pragma once

#include <vector>

#include "services/renderer/look.h"
#include "services/renderer/shell/floor_plan.h"
#include "services/renderer/shell/palette.h"
#include "services/renderer/stage.h"

namespace diorama::renderer {

inline constexpr float kSlab = 0.12F;  // Metres: the thickness of the floor and of the ceiling.

// A room with no furniture, before it is built.
struct Architecture {
  FloorPlan plan;
  Look look;
  Palette palette;
};

// The whole room: floor, walls, doors, windows and ceiling. Pieces have no ids yet.
Stage BuildShell(const Architecture& room);

// The same with no ceiling, and each wall cut at its height in `tops`. Clear windows show `view`.
Stage BuildCutShell(const Architecture& room, const std::vector<float>& tops, const Texture& view);

}  // namespace diorama::renderer
