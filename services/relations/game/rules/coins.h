#pragma once

#include <array>

#include "services/relations/game/rules/game.h"

namespace diorama::relations::game {

// When a coin is out of the water, from the start of the mini game.
struct Leap {
  Millis up{0};
  Millis down{0};
};

// By coin, for the current round. Both players see the same leaps, and each catches their own.
std::array<Leap, kCoinsARound> LeapsOf(const Game& game);

}  // namespace diorama::relations::game
