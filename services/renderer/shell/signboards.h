// Boards with a trading name on them.
#pragma once

#include <string_view>

#include "services/renderer/shell/plot.h"

namespace diorama::renderer {

// A shopkeeper's name is for a fascia, and a house name is short enough for a roof.
enum class Trading { kShopkeeper, kHouse };

// One of the invented names, on a board of that sRGB colour and shape. It is blank with no font.
Texture TradingName(Trading sort, int which, std::string_view font, int colour, float aspect);

// A board of this width and height, which stands on the pen's origin and faces as that does.
void AddSignboard(const Pen& pen, Trading sort, int colour, glm::vec2 size);

}  // namespace diorama::renderer
