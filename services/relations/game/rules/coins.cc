#include "services/relations/game/rules/coins.h"

#include <numeric>

#include "common/random.h"

namespace diorama::relations::game {
namespace {

// The share of the mini game that one coin is in the air. Later rounds are brisker.
constexpr int kFirstFlightPercent = 46;
constexpr int kFlightPercentLostARound = 1;

}  // namespace

std::array<Leap, kCoinsARound> LeapsOf(const Game& game) {
  std::array<int, kCoinsARound> order{};
  std::iota(order.begin(), order.end(), 0);
  Random(game.seed, game.round).Shuffle(order);
  const Millis flight =
      game.pace.coins * (kFirstFlightPercent - kFlightPercentLostARound * game.round) / 100;
  std::array<Leap, kCoinsARound> leaps;
  for (int coin = 0; coin < kCoinsARound; ++coin) {
    const Millis up = (game.pace.coins - flight) * order[coin] / (kCoinsARound - 1);
    leaps[coin] = {up, up + flight};
  }
  return leaps;
}

}  // namespace diorama::relations::game
