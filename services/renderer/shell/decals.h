// Small paintings that stand for what is not built: rooms behind glass, flowers and creepers.
#pragma once

#include <array>

#include "services/renderer/shell/blocks.h"

namespace diorama::renderer {

// A part of a painting that lasts as long as the program.
struct Decal {
  const Texture* texture = nullptr;
  glm::vec2 low{0.0F};   // The uv of its top left,
  glm::vec2 high{0.0F};  // and of its bottom right.

  // `share` runs from 0 to 1, across and down it.
  glm::vec2 At(glm::vec2 share) const { return low + share * (high - low); }
};

// Any `which` from 0 up gives one of a few. What `is_lit` glows, for after dark.

// A pane with the sky in it, and curtains or a blind behind.
Decal RoomWindow(int which, bool is_lit);
// The goods of one trade, from `from` to `to` metres along a shop's front.
Decal ShopWindow(int which, float from, float to, bool is_lit);
// The same for tables under lamps.
Decal CafeWindow(float from, float to, bool is_lit);
// These have ragged, see-through edges.
Decal FlowerSpray(int which);
Decal IvySpray(int which);

// The corners run counter-clockwise from the bottom left.
void AddDecal(const Decal& decal, const std::array<glm::vec3, 4>& corners, Blocks& blocks);

}  // namespace diorama::renderer
