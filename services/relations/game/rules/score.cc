#include "services/relations/game/rules/score.h"

#include <algorithm>

namespace diorama::relations::game {
namespace {

// A coin is worth 2 points, and 2 more for each agreement in a row, up to 10. So all the coins of a
// round are never worth as much as agreeing, which is what the crowd is here for.
constexpr int kCoinStep = 2;
constexpr int kMostCoinSteps = 5;
static_assert(kCoinsARound * kCoinStep * kMostCoinSteps < kAgreementPoints);

Outcome OutcomeOf(const Round& round, int streak_before) {
  const std::optional<Answer>& first = round.moves[0].answer;
  const std::optional<Answer>& second = round.moves[1].answer;
  Outcome outcome{.agreed = first && second && first->label == second->label};
  if (outcome.agreed) {
    outcome.streak = streak_before + 1;
    outcome.points.fill(kAgreementPoints);
    if (first->delay != second->delay) {
      outcome.faster = first->delay < second->delay ? 0 : 1;
      outcome.points[*outcome.faster] += kFasterPoints;
    }
  }
  outcome.coin_value = kCoinStep * std::min(1 + outcome.streak, kMostCoinSteps);
  return outcome;
}

}  // namespace

Score ScoreOf(const Game& game) {
  const int decided = game.round + (game.phase >= Phase::kReveal ? 1 : 0);
  Score score;
  for (int i = 0; i < decided; ++i) {
    const Round& round = game.rounds[i];
    const Outcome outcome = OutcomeOf(round, i == 0 ? 0 : score.outcomes.back().streak);
    for (const int seat : kSeats) {
      const int coins = static_cast<int>(round.moves[seat].coins.count());
      score.points[seat] += outcome.points[seat] + coins * outcome.coin_value;
    }
    if (outcome.agreed) {
      ++score.feathers;
    } else {
      --score.lives;
    }
    score.best_streak = std::max(score.best_streak, outcome.streak);
    score.outcomes.push_back(outcome);
  }
  return score;
}

bool SpellIsBroken(const Game& game) {
  return game.phase == Phase::kOver && ScoreOf(game).lives > 0;
}

}  // namespace diorama::relations::game
