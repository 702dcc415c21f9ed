#include "services/relations/game/view.h"

#include <set>

#include "services/relations/game/rules/score.h"
#include "services/relations/game/rules/turns.h"

namespace diorama::relations::game {
namespace {

// A place has this many rooms, so that their pictures are drawn once and then come from the cache.
constexpr uint32_t kRoomsOfAPlace = 8;

void AddRound(const Round& round, const Outcome* outcome, int seat, v1::GameView::Round& shown) {
  const std::optional<Answer>& own = round.moves[seat].answer;
  const std::optional<Answer>& partners = round.moves[1 - seat].answer;
  shown.set_subject(round.subject);
  shown.set_object(round.object);
  shown.set_partner_answered(partners.has_value());
  if (own && own->source == Source::kPlayer) shown.set_your_label(NameOf(own->label));
  if (outcome == nullptr) return;
  shown.set_decided(true);
  if (own) shown.set_your_label(NameOf(own->label));
  shown.set_stood_in(own && own->source != Source::kPlayer);
  if (partners) shown.set_partner_label(NameOf(partners->label));
  shown.set_partner_stood_in(partners && partners->source != Source::kPlayer);
  shown.set_agreed(outcome->agreed);
  shown.set_faster(outcome->faster);
  shown.set_points(outcome->points);
  shown.set_streak(outcome->streak);
  shown.set_coin_value(outcome->coin_value);
}

void AddCoins(const Game& game, int seat, v1::GameView& view) {
  for (const Leap& leap : LeapsOf(game)) {
    const bool caught = game.rounds[game.round].moves[seat].coins[view.coins_size()];
    v1::GameView::Coin& coin = *view.add_coins();
    coin.set_up_ms(leap.up.count());
    coin.set_down_ms(leap.down.count());
    coin.set_caught(caught);
  }
}

}  // namespace

v1::GameView ViewOf(const Game& game, int seat) {
  const Score score = ScoreOf(game, seat);
  const Phase phase = IsOverFor(game, seat) ? Phase::kOver : game.phase;
  v1::GameView view;
  view.set_game(game.id);
  view.set_phase(static_cast<v1::GameView::Phase>(v1::GameView::WAITING + static_cast<int>(phase)));
  view.set_phase_ms(PhaseLength(game).count());
  view.set_elapsed_ms((game.now - game.since).count());
  view.set_most_rounds(game.rounds.size());
  view.set_points(score.points);
  view.set_partner_points(ScoreOf(game, 1 - seat).points);
  view.set_lives(score.lives);
  view.set_most_lives(kLives);
  view.set_feathers(score.feathers);
  view.set_best_streak(score.best_streak);
  view.set_spell_broken(SpellIsBroken(game));
  if (game.phase == Phase::kWaiting) return view;

  view.set_place(game.place);
  view.set_seed(1 + game.seed % kRoomsOfAPlace);
  view.set_partner_simulated(!game.seats[1 - seat].present);
  std::set<std::string> things;
  for (const Round& round : game.rounds) things.insert({round.subject, round.object});
  view.mutable_things()->Add(things.begin(), things.end());
  if (game.phase == Phase::kIntro) return view;

  for (int i = 0; i <= game.round; ++i) {
    const Outcome* outcome = i < std::ssize(score.outcomes) ? &score.outcomes[i] : nullptr;
    AddRound(game.rounds[i], outcome, seat, *view.add_rounds());
  }
  if (phase == Phase::kReveal || phase == Phase::kCoins) AddCoins(game, seat, view);
  return view;
}

}  // namespace diorama::relations::game
