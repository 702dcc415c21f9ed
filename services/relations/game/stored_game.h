#pragma once

#include <string>

#include "diorama/v1/heartesp_records.pb.h"
#include "services/relations/game/rules/game.h"
#include "services/relations/game/transaction.h"

namespace diorama::relations::game {

// None if there is no such game, or it has expired.
absl::StatusOr<std::optional<Game>> ReadGame(Transaction& transaction, const std::string& id);
void WriteGame(Transaction& transaction, const Game& game);

v1::StoredAnswer ToStored(const Answer& answer);
Answer FromStored(const v1::StoredAnswer& answer);

}  // namespace diorama::relations::game
