// What is kept of each player between games, and the leaderboards that rank them.
#pragma once

#include <string>
#include <vector>

#include "diorama/v1/heartesp.pb.h"
#include "diorama/v1/heartesp_records.pb.h"
#include "services/relations/game/rules/game.h"
#include "services/relations/record/stored.h"

namespace diorama::relations::game {

// A player whose record has expired starts afresh, under a made-up nickname.
absl::StatusOr<v1::StoredPlayer> ReadPlayer(Transaction& transaction, const std::string& player);
void WritePlayer(Transaction& transaction, const std::string& player, v1::StoredPlayer record);

// One for each of `players`, and empty for those who have not played here.
absl::StatusOr<std::vector<std::string>> ReadNicknames(Store& store,
                                                       const std::vector<std::string>& players);

v1::Player ToMessage(const v1::StoredPlayer& record);

// Counts one new player against `client`, which may bring `per_hour` at once and then as many an
// hour. RESOURCE_EXHAUSTED says when it may bring the next.
absl::Status AdmitNewPlayer(Transaction& transaction, const std::string& client, int per_hour,
                            Millis wall_time);

// Adds a game to the record of the player in `seat`, and to the leaderboards. A later call for the
// same seat only brings its points up to date.
absl::Status RankGame(Transaction& transaction, Game& game, int seat, Millis wall_time);

// Both boards, as `viewer` sees them: under today's nicknames, and without excluded players.
absl::StatusOr<v1::Lobby> ReadLeaderboards(Store& store, const std::string& viewer,
                                           Millis wall_time);

}  // namespace diorama::relations::game
