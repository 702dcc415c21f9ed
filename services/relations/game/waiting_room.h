// Whoever comes next is paired with whoever is waiting, so the room never holds more than one game.
// Each named place has its own, and "" is for those who named none.
#pragma once

#include <optional>
#include <string>

#include "services/relations/game/rules/game.h"
#include "services/relations/game/transaction.h"

namespace diorama::relations::game {

// Seats `player` in the game that is waiting, if there is one and it is someone else's.
absl::StatusOr<std::optional<Game>> JoinWaitingGame(Transaction& transaction,
                                                    const std::string& place,
                                                    const std::string& player, Millis wall_time);

// Leaves `game` for the next to come.
void PutInWaitingRoom(Transaction& transaction, const std::string& place, const Game& game);

}  // namespace diorama::relations::game
