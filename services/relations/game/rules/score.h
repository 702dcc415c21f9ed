#pragma once

#include <vector>

#include "services/relations/game/rules/game.h"

namespace diorama::relations::game {

inline constexpr int kAgreementPoints = 100;
inline constexpr int kFasterPoints = 10;

// A round in which both have answered, or time has run out, as one seat has it.
struct Outcome {
  bool agreed = false;
  bool faster = false;  // After an agreement that was no dead heat.
  int streak = 0;       // Agreements in a row, ending with this round.
  int coin_value = 0;   // It grows with the streak.
  int points = 0;       // Without coins.
};

struct Score {
  std::vector<Outcome> outcomes;
  int points = 0;
  int lives = kLives;  // The same for both seats.
  int feathers = 0;
  int best_streak = 0;
};

// Counts only the rounds that are decided, so it gives nothing away. A stand-in's answer can save a
// life, but wins nothing for the player whose seat it kept.
Score ScoreOf(const Game& game, int seat);

// Whether no question is left, though coins may be.
bool IsDecided(const Game& game);

// Whether the last round was played with a life to spare.
bool SpellIsBroken(const Game& game);

}  // namespace diorama::relations::game
