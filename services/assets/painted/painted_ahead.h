#pragma once

#include <span>
#include <string_view>

namespace diorama::assets {

// What a TextureShelf is given to keep.
struct PaintedTexture {
  std::string_view key;
  std::string_view bytes;
};

// Each texture in the grey that models are tinted from. The build paints them, with paint_ahead.cc,
// since that would be a third of a process's first layout.
std::span<const PaintedTexture> PaintedAhead();

// From now on, MakeTexture finds those.
void UsePaintedAhead();

}  // namespace diorama::assets
