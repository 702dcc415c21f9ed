#pragma once

#include "diorama/v1/heartesp.pb.h"
#include "services/relations/game/rules/game.h"

namespace diorama::relations::game {

// All that the player in `seat` is told. It never says who the partner is, what they answered in a
// round that is not decided, or which pairs are to come.
v1::GameView ViewOf(const Game& game, int seat);

}  // namespace diorama::relations::game
