#include "services/relations/game/rules/score.h"

#include <algorithm>

namespace diorama::relations::game {
namespace {

// A coin is worth 2 points, and 2 more for each agreement in a row, up to 10. So all the coins of a
// round are never worth as much as agreeing, which is what the crowd is here for.
constexpr int kCoinStep = 2;
constexpr int kMostCoinSteps = 5;
static_assert(kCoinsARound * kCoinStep * kMostCoinSteps < kAgreementPoints);

Outcome OutcomeOf(const Game& game, const Round& round, int seat, int streak_before) {
  const std::optional<Answer>& own = round.moves[seat].answer;
  const std::optional<Answer>& other = round.moves[1 - seat].answer;
  Outcome outcome{.agreed = own && other && own->label == other->label};
  if (outcome.agreed && (own->source == Source::kPlayer || game.seats[seat].player.empty())) {
    outcome.streak = streak_before + 1;
    outcome.faster = own->delay < other->delay;
    outcome.points = kAgreementPoints + (outcome.faster ? kFasterPoints : 0);
  }
  outcome.coin_value = kCoinStep * std::min(1 + outcome.streak, kMostCoinSteps);
  return outcome;
}

}  // namespace

Score ScoreOf(const Game& game, int seat) {
  const int decided = game.round + (game.phase >= Phase::kReveal ? 1 : 0);
  Score score;
  for (int i = 0; i < decided; ++i) {
    const Round& round = game.rounds[i];
    const Outcome outcome = OutcomeOf(game, round, seat, i == 0 ? 0 : score.outcomes.back().streak);
    const int coins = static_cast<int>(round.moves[seat].coins.count());
    score.points += outcome.points + coins * outcome.coin_value;
    if (outcome.points > 0) ++score.feathers;
    if (!outcome.agreed) --score.lives;
    score.best_streak = std::max(score.best_streak, outcome.streak);
    score.outcomes.push_back(outcome);
  }
  return score;
}

bool IsDecided(const Game& game) {
  return game.phase >= Phase::kReveal &&
         (game.round + 1 == std::ssize(game.rounds) || ScoreOf(game, 0).lives == 0);
}

bool SpellIsBroken(const Game& game) { return IsDecided(game) && ScoreOf(game, 0).lives > 0; }

}  // namespace diorama::relations::game
