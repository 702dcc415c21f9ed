#pragma once

#include "services/relations/game/rules/game.h"

namespace diorama::relations::game {

struct Settings {
  Pace pace;
  // From one address. A school class shares one, so it is not lower.
  int new_players_an_hour = 40;
};

}  // namespace diorama::relations::game
