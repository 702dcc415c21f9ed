#pragma once

#include <array>
#include <optional>
#include <vector>

#include "services/relations/game/rules/game.h"

namespace diorama::relations::game {

inline constexpr int kAgreementPoints = 100;
inline constexpr int kFasterPoints = 10;

// A round in which both have answered, or time has run out.
struct Outcome {
  bool agreed = false;
  std::optional<int> faster;    // The seat, after an agreement that was no dead heat.
  int streak = 0;               // Agreements in a row, ending with this round.
  int coin_value = 0;           // It grows with the streak.
  std::array<int, 2> points{};  // By seat, without coins.
};

struct Score {
  std::vector<Outcome> outcomes;
  std::array<int, 2> points{};  // By seat.
  int lives = kLives;
  int feathers = 0;
  int best_streak = 0;
};

// Counts only the rounds that are decided, so it gives nothing away.
Score ScoreOf(const Game& game);

// Whether the last round was played with a life to spare.
bool SpellIsBroken(const Game& game);

}  // namespace diorama::relations::game
