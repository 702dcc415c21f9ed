// Earlier players' answers and timing, for the simulated partner to replay.
#pragma once

#include "absl/status/status.h"
#include "services/relations/game/rules/game.h"
#include "services/relations/record/stored.h"

namespace diorama::relations::game {

// Stores what the player in `seat` has just answered: as a vote, and as a recording. Nothing else
// makes a vote, so a replay never counts again, and a prior never counts at all.
absl::Status RecordAnswer(Transaction& transaction, const Game& game, int seat);

// Gives each round's stand-in a recording by neither of the game's players, and by nobody who is
// excluded. Where there is none, it plays the round's prior.
absl::Status CastStandIns(Store& store, Game& game);

}  // namespace diorama::relations::game
