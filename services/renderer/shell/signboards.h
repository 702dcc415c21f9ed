// Boards with a name on them.
#pragma once

#include <string>
#include <string_view>

#include "services/renderer/shell/plot.h"

namespace diorama::renderer {

// A shopkeeper's name is for a fascia, and a house name is short enough for a roof.
enum class Trading { kShopkeeper, kHouse };

// One of the invented names.
std::string TradingName(Trading sort, int which);

// Words on a board of that sRGB colour and shape. It is blank with no font.
Texture SignFace(std::string_view words, std::string_view font, int colour, float aspect);

// A board of this width and height, which stands on the pen's origin and faces as that does.
void AddSignboard(const Pen& pen, std::string_view words, int colour, glm::vec2 size);

}  // namespace diorama::renderer
