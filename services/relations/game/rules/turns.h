// The rules of play. Nothing runs between requests: each one first calls Visit, which works out
// what has happened since the last. So any replica can serve any turn.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "services/relations/game/rules/game.h"

namespace diorama::relations::game {

// When a coin is out of the water, from the start of the mini game.
struct Leap {
  Millis up{0};
  Millis down{0};
};

// By coin, for the current round. Both players see the same leaps, and each catches their own.
std::array<Leap, kCoinsARound> LeapsOf(const Game& game);

// Starts the clock of a game that has been dealt, with `player` in the waiting room.
void Open(Game& game, const std::string& player, Millis wall_time);

// Whether someone else is still waiting in it.
bool CanJoin(const Game& game, const std::string& player, Millis wall_time);
// Takes the second seat, and starts the game. CanJoin must hold.
void Join(Game& game, const std::string& player, Millis wall_time);
// Starts a game that is waiting, with a simulated partner. False if it had begun.
bool StopWaiting(Game& game);

// None for a stranger, or a player who has quit while questions are left.
std::optional<int> SeatOf(const Game& game, const std::string& player);

// One who quits does not wait for the last coins.
bool IsOverFor(const Game& game, int seat);

// Brings the game up to `wall_time`, when the player in `seat` is heard from. False if too little
// has changed to be worth storing.
bool Visit(Game& game, int seat, Millis wall_time);

// True if this is the player's answer to `round`, and false if they had already given one, which
// stands. FAILED_PRECONDITION if that round is not being asked.
absl::StatusOr<bool> GiveAnswer(Game& game, int seat, int round, Label label);

// False if that coin is not in the air, or is already caught.
bool CatchCoin(Game& game, int seat, int round, int coin);

// False if the player had quit already.
bool Quit(Game& game, int seat);

// The longest that the current phase lasts. Zero once the game is over.
Millis PhaseLength(const Game& game);

}  // namespace diorama::relations::game
