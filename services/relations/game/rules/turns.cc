#include "services/relations/game/rules/turns.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/random.h"
#include "services/relations/game/rules/score.h"

namespace diorama::relations::game {
namespace {

// The share of the mini game that one coin is in the air. Later rounds are brisker.
constexpr int kFirstFlightPercent = 46;
constexpr int kFlightPercentLostARound = 1;

// A click takes time to arrive.
constexpr Millis kCoinGrace{600};

// A visit is stored this often, so that other replicas know who is still there.
Millis Heartbeat(const Pace& pace) { return pace.patience / 4; }
// No visit for this long means that the server was down or everyone was away. It is less than the
// patience, so that the first one back does not take the other for gone.
Millis Outage(const Pace& pace) { return pace.patience * 3 / 4; }

void Enter(Game& game, Phase phase, Millis when) {
  game.phase = phase;
  game.since = when;
}

void SetClock(Game& game, Millis wall_time) {
  // Replicas' clocks differ a little, and a game's never runs backwards.
  const Millis gap = std::max(wall_time - game.epoch - game.now, Millis(0));
  if (gap > Outage(game.pace)) {
    game.epoch += gap;
  } else {
    game.now += gap;
  }
}

// What the stand-in would answer for `seat`, and when. It also covers late in the
// round for someone who let the last one run out, so that an open page costs the other one life.
std::optional<Answer> StandInFor(const Game& game, int seat) {
  const Round& round = game.rounds[game.round];
  if (!game.seats[seat].present) return round.stand_in;
  const auto is_own = [](const Move& move) {
    return move.answer && move.answer->source == Source::kPlayer;
  };
  const bool is_idle = game.round > 0 && !is_own(game.rounds[game.round - 1].moves[seat]);
  if (!is_idle || !is_own(round.moves[1 - seat])) return std::nullopt;
  Answer late = round.stand_in;
  late.delay = std::max(late.delay, game.pace.round * 3 / 4);
  return late;
}

// Lets stand-ins answer, and ends the round if it is decided. False if it goes on.
bool Decide(Game& game) {
  Round& round = game.rounds[game.round];
  const Millis elapsed = std::min(game.now - game.since, game.pace.round);
  Millis last{0};
  for (const int seat : kSeats) {
    std::optional<Answer>& answer = round.moves[seat].answer;
    const std::optional<Answer> stand_in = StandInFor(game, seat);
    if (!answer && stand_in && stand_in->delay <= elapsed) answer = stand_in;
    last = std::max(last, answer ? answer->delay : game.pace.round);
  }
  if (last > elapsed) return false;
  // From now and not from the last answer, so that nobody misses the start of the reveal.
  Enter(game, Phase::kReveal, game.now);
  return true;
}

// False when the game has caught up with its clock.
bool Step(Game& game) {
  if (game.phase == Phase::kQuestion) return Decide(game);
  const Millis end = game.since + PhaseLength(game);
  if (game.phase == Phase::kOver || end > game.now) return false;
  if (game.phase == Phase::kWaiting) {
    Enter(game, Phase::kIntro, end);
  } else if (game.phase == Phase::kIntro) {
    Enter(game, Phase::kQuestion, end);
  } else if (game.phase == Phase::kReveal) {
    Enter(game, Phase::kCoins, end);
  } else if (IsDecided(game)) {
    Enter(game, Phase::kOver, end);
  } else {
    ++game.round;
    Enter(game, Phase::kQuestion, end);
  }
  return true;
}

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

void Open(Game& game, const std::string& player, Millis wall_time) {
  game.epoch = wall_time;
  game.seats[0] = {.player = player, .present = true};
}

bool CanJoin(const Game& game, const std::string& player, Millis wall_time) {
  const Seat& host = game.seats[0];
  const Millis now = wall_time - game.epoch;
  return game.phase == Phase::kWaiting && host.present && host.player != player &&
         now < game.since + game.pace.wait && now - host.seen <= Outage(game.pace);
}

void Join(Game& game, const std::string& player, Millis wall_time) {
  SetClock(game, wall_time);
  game.seats[1] = {.player = player, .seen = game.now, .present = true};
  Enter(game, Phase::kIntro, game.now);
}

bool StopWaiting(Game& game) {
  if (game.phase != Phase::kWaiting) return false;
  Enter(game, Phase::kIntro, game.now);
  return true;
}

std::optional<int> SeatOf(const Game& game, const std::string& player) {
  for (const int seat : kSeats) {
    const Seat& taken = game.seats[seat];
    if (taken.player == player && (!taken.quit || IsDecided(game))) return seat;
  }
  return std::nullopt;
}

bool IsOverFor(const Game& game, int seat) {
  return game.phase == Phase::kOver || game.seats[seat].quit;
}

bool Visit(Game& game, int seat, Millis wall_time) {
  if (IsOverFor(game, seat)) return false;
  const Millis epoch = game.epoch;
  SetClock(game, wall_time);
  Seat& own = game.seats[seat];
  Seat& other = game.seats[1 - seat];
  const bool other_left = other.present && game.now - other.seen > game.pace.patience;
  bool changed = other_left || !own.present || game.epoch != epoch ||
                 game.now - own.seen >= Heartbeat(game.pace);
  if (other_left) other.present = false;
  own.present = true;
  own.seen = game.now;
  while (Step(game)) changed = true;
  return changed;
}

absl::StatusOr<bool> GiveAnswer(Game& game, int seat, int round, Label label) {
  if (round < 0 || round > game.round || game.phase < Phase::kQuestion) {
    return absl::FailedPreconditionError(absl::StrCat("round ", round + 1, " has not begun"));
  }
  std::optional<Answer>& answer = game.rounds[round].moves[seat].answer;
  if (answer && answer->source == Source::kPlayer) return false;
  if (round < game.round || game.phase != Phase::kQuestion) {
    return absl::FailedPreconditionError(absl::StrCat("round ", round + 1, " is over"));
  }
  // A player who is back in time overrules the stand-in, whose answer nobody has seen.
  answer = {label, game.now - game.since, Source::kPlayer, game.seats[seat].player};
  Decide(game);
  return true;
}

bool CatchCoin(Game& game, int seat, int round, int coin) {
  if (game.phase != Phase::kCoins || round != game.round || coin < 0 || coin >= kCoinsARound ||
      IsOverFor(game, seat)) {
    return false;
  }
  const Leap leap = LeapsOf(game)[coin];
  const Millis elapsed = game.now - game.since;
  std::bitset<kCoinsARound>& caught = game.rounds[round].moves[seat].coins;
  if (caught[coin] || elapsed < leap.up || elapsed > leap.down + kCoinGrace) return false;
  caught.set(coin);
  return true;
}

bool Quit(Game& game, int seat) {
  game.seats[seat].present = false;
  return !std::exchange(game.seats[seat].quit, true);
}

Millis PhaseLength(const Game& game) {
  const Pace& pace = game.pace;
  const std::array lengths = {pace.wait,   pace.intro, pace.round,
                              pace.reveal, pace.coins, Millis(0)};
  return lengths[static_cast<int>(game.phase)];
}

}  // namespace diorama::relations::game
