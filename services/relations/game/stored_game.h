#pragma once

#include <optional>
#include <string>

#include "diorama/v1/heartesp_records.pb.h"
#include "services/relations/game/rules/game.h"
#include "services/relations/record/stored.h"

namespace diorama::relations::game {

// None if there is no such game, or it has expired.
absl::StatusOr<std::optional<Game>> ReadGame(Transaction& transaction, const std::string& id);
void WriteGame(Transaction& transaction, const Game& game);

v1::StoredAnswer ToStored(const Answer& answer);
Answer FromStored(const v1::StoredAnswer& answer);

// Whoever comes next is paired with whoever is waiting, so the room never holds more than one game.
// Each named place has its own, and "" is for those who named none.

// Seats `player` in the game that is waiting, if there is one and it is someone else's.
absl::StatusOr<std::optional<Game>> JoinWaitingGame(Transaction& transaction,
                                                    const std::string& place,
                                                    const std::string& player, Millis wall_time);

// Leaves `game` for the next to come.
void PutInWaitingRoom(Transaction& transaction, const std::string& place, const Game& game);

}  // namespace diorama::relations::game
