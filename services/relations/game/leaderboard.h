#pragma once

#include <string>

#include "diorama/v1/heartesp.pb.h"
#include "services/relations/game/rules/game.h"
#include "services/relations/game/transaction.h"

namespace diorama::relations::game {

// Adds a game to the record of the player in `seat`, and to the leaderboards. A later call for the
// same seat only brings its points up to date.
absl::Status RankGame(Transaction& transaction, Game& game, int seat, Millis wall_time);

// Both boards, as `viewer` sees them: under today's nicknames, and without excluded players.
absl::StatusOr<v1::Lobby> ReadLeaderboards(Store& store, const std::string& viewer,
                                           Millis wall_time);

}  // namespace diorama::relations::game
