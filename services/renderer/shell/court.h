#pragma once

#include "services/renderer/shell/blocks.h"
#include "services/renderer/shell/floor_plan.h"

namespace diorama::renderer {

// The lines of a ball court, as large as fits on `floor`.
void PaintCourt(const Rectangle& floor, const Texture& paint, Blocks& blocks);

}  // namespace diorama::renderer
