#pragma once

#include <optional>
#include <string_view>

#include "services/assets/recipes/arguments.h"
#include "services/assets/recipes/piece.h"

namespace diorama::assets {

// Whether `verb` draws one shape: box, cyl, lathe and so on.
bool IsShape(std::string_view verb);

// Nothing if its box is empty, or after a fault.
std::optional<Piece> DrawShape(std::string_view verb, Arguments& arguments, const Frame& frame);

// What top=, foot=, lean= and their like come to.
Warp ReadWarp(Arguments& arguments);

// A piece that fills `box`, with no shape yet.
Piece PieceIn(const Frame& box, const Paint& paint);

}  // namespace diorama::assets
